package output

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/google/renameio/v2"
)

// Resolve returns the absolute path that writing to path changes, through any links.
func Resolve(path string) string {
	path, _ = filepath.Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}

// WriteFile replaces the file with what write produces, or leaves it as it was.
func WriteFile(path string, write func(io.Writer) error) error {
	path = Resolve(path)
	pending, err := underWay.begin(path)
	if err != nil {
		return err
	}
	defer underWay.end(pending)
	buffered := bufio.NewWriterSize(pending, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}

// Abandon removes the unfinished files of [WriteFile], for a program that is
// about to exit without waiting for them.
func Abandon() { underWay.abandon() }

var underWay = writes{pending: map[*renameio.PendingFile]bool{}}

// writes are the files that do not have their names yet.
type writes struct {
	mutex     sync.Mutex
	pending   map[*renameio.PendingFile]bool
	abandoned bool
}

func (w *writes) begin(path string) (*renameio.PendingFile, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.abandoned {
		return nil, context.Canceled
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)),
		renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err == nil {
		w.pending[file] = true
	}
	return file, err
}

func (w *writes) end(file *renameio.PendingFile) {
	_ = file.Cleanup()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	delete(w.pending, file)
}

func (w *writes) abandon() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.abandoned = true
	for file := range w.pending {
		_ = os.Remove(file.Name())
	}
}
