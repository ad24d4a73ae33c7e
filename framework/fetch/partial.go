package fetch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// A partial is a download that has not got its name yet. If the server says which
// version of the file it sends, the partial outlives a failed run, with that
// version in a file beside it, and the next run goes on from its end.
type partial struct {
	*os.File
	size    int64 // so far
	total   int64 // as the server last gave it, or 0
	version string
}

var errRestart = errors.New("the server cannot go on where the transfer broke off")

func openPartial(folder, name string) (*partial, error) {
	file, err := os.OpenFile(filepath.Join(folder, "."+name+".part"), os.O_RDWR|os.O_CREATE|os.O_APPEND|syscall.O_NOFOLLOW, 0o666)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, errors.Join(fmt.Errorf("another run is fetching %s; wait for it to end", name), file.Close())
	}
	p := &partial{File: file}
	if version, _ := os.ReadFile(p.versionPath()); len(version) > 0 {
		p.version = string(version)
		p.size, err = file.Seek(0, io.SeekEnd)
	}
	return p, err
}

func (p *partial) versionPath() string { return p.Name() + ".version" }

// ask makes the request one for the rest of the same version.
func (p *partial) ask(request *http.Request) {
	request.Header.Del("Range")
	request.Header.Del("If-Range")
	if p.size == 0 || p.version == "" && p.total == 0 {
		return
	}
	request.Header.Set("Range", fmt.Sprintf("bytes=%d-", p.size))
	if p.version != "" {
		request.Header.Set("If-Range", p.version)
	}
}

// begin readies the file for a response's body, which is all of it or the rest.
func (p *partial) begin(response *http.Response) error {
	version := response.Header.Get("ETag")
	if version == "" || strings.HasPrefix(version, "W/") { // If-Range takes no weak tag
		version = response.Header.Get("Last-Modified")
	}
	if response.StatusCode == http.StatusOK {
		p.size, p.total, p.version = 0, max(0, response.ContentLength), version
		return errors.Join(p.Truncate(0), os.WriteFile(p.versionPath(), []byte(version), 0o666))
	}
	var first, last, total int64
	_, err := fmt.Sscanf(response.Header.Get("Content-Range"), "bytes %d-%d/%d", &first, &last, &total)
	if err != nil || first != p.size || last != total-1 || total != cmp.Or(p.total, total) || cmp.Or(version, p.version) != p.version {
		p.size = 0
		return errRestart
	}
	p.total = total
	return nil
}

// finish gives the file its name.
func (p *partial) finish(path string) error {
	return cmp.Or(p.Sync(), os.Rename(p.Name(), path))
}

// close removes what is left, unless a later run can resume it.
func (p *partial) close(isResumable bool) {
	if !isResumable || p.size == 0 || p.version == "" {
		_ = os.Remove(p.versionPath())
		_ = os.Remove(p.Name())
	}
	_ = p.Close()
}
