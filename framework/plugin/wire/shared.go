package wire

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/ppilab/ppilab/interfaces"
)

// leastSharedBytes is where mapping a file starts to cost less than gRPC's copies.
const leastSharedBytes = 128 << 10

// sharedRows names a file that takes the place of a call's table.
type sharedRows struct {
	File string `json:"file"`
	Rows int    `json:"rows"`
	Dim  int    `json:"dim"`
}

// open maps the vectors, which are valid until release is called.
func (s sharedRows) open() (x *interfaces.Vectors, release func(), err error) {
	file, err := os.Open(s.File)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || s.Rows < 1 || s.Dim < 1 || info.Size()/int64(arrow.Float32SizeBytes)/int64(s.Dim) < int64(s.Rows) {
		return nil, nil, errors.Join(fmt.Errorf("%s does not hold %d vectors of %d values", s.File, s.Rows, s.Dim), err)
	}
	memory, err := syscall.Mmap(int(file.Fd()), 0, s.Rows*s.Dim*arrow.Float32SizeBytes, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE)
	x = &interfaces.Vectors{Rows: s.Rows, Dim: s.Dim, Data: arrow.GetData[float32](memory)}
	return x, func() { _ = syscall.Munmap(memory) }, err
}

// write puts the values at the start of the file.
func (s sharedRows) write(values []float64) error {
	file, err := os.OpenFile(s.File, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(arrow.GetBytes(values))
	return errors.Join(err, file.Close())
}

// A sharedFile is a file that the client has mapped.
type sharedFile struct {
	path   string
	memory []byte
}

func (f *sharedFile) remove() {
	_ = syscall.Munmap(f.memory)
	_ = os.Remove(f.path)
}

// sharedFiles are those of one model or matrix: one for each call that runs at once.
type sharedFiles struct {
	folder string
	mutex  sync.Mutex
	idle   []*sharedFile
	closed atomic.Bool
}

// room returns a file of at least so many bytes, or nil if they had better go through the socket.
func (s *sharedFiles) room(bytes int) *sharedFile {
	if s == nil || s.closed.Load() || bytes < leastSharedBytes {
		return nil
	}
	for file := s.take(); file != nil; file = s.take() {
		if len(file.memory) >= bytes {
			return file
		}
		file.remove()
	}
	file, err := os.CreateTemp(s.folder, "rows")
	if err != nil {
		return nil
	}
	defer file.Close()
	made := &sharedFile{path: file.Name()}
	// Writing it first makes a full disk an error here, and not a signal later.
	if _, err = file.Write(make([]byte, bytes)); err == nil {
		made.memory, err = syscall.Mmap(int(file.Fd()), 0, bytes, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
	}
	if err != nil {
		made.remove()
		return nil
	}
	return made
}

func (s *sharedFiles) take() (file *sharedFile) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if last := len(s.idle) - 1; last >= 0 {
		file, s.idle = s.idle[last], s.idle[:last]
	}
	return file
}

// giveBack keeps a file for the next call, unless the server may still be using it after a failure.
func (s *sharedFiles) giveBack(file *sharedFile, failed bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if failed || s.closed.Load() {
		file.remove()
	} else {
		s.idle = append(s.idle, file)
	}
}

func (s *sharedFiles) close() {
	if s == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, file := range s.idle {
		file.remove()
	}
	s.idle = nil
	s.closed.Store(true)
}
