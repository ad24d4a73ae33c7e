package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/hashicorp/go-retryablehttp"

	"github.com/ppilab/ppilab/framework/input"
	"github.com/ppilab/ppilab/framework/input/source"
	"github.com/ppilab/ppilab/framework/input/species"
	"github.com/ppilab/ppilab/framework/output/provenance"
)

const (
	retries          = 4
	defaultFirstWait = time.Second // it doubles with each retry
	// defaultPatience is how long a server may stay silent. A download as a whole
	// has no limit, since lines may be slow.
	defaultPatience = time.Minute
)

var (
	errNotFound = errors.New("not found (404); the file may have moved, or not exist for this species or this --release")
	errSilent   = errors.New("the server went silent")
)

// transfers are the answers that give a file, give its rest, or say that it has no such rest.
var transfers = []int{http.StatusOK, http.StatusPartialContent, http.StatusRequestedRangeNotSatisfiable}

// download fetches a file, checks its content, calls record with its SHA-256, and
// only then gives it its name.
func (f *Fetcher) download(ctx context.Context, address string, file download, record func(digest string) error) error {
	pending, err := openPartial(f.Folder, file.name())
	if err != nil {
		return err
	}
	if pending.size > 0 {
		f.Sayf("%s: going on after %s", file.name(), humanize.Bytes(uint64(pending.size)))
	}
	err = f.get(ctx, address, file.name(), pending)
	defer pending.close(err != nil)
	if err != nil {
		return fmt.Errorf("cannot fetch %s: %w", shown(address), err)
	}
	digest, err := check(ctx, pending.File, shown(address), file.format)
	if err != nil {
		// The fault is the server's, so it is no longer one of the user's input.
		return errors.New(err.Error())
	}
	if err := record(digest); err != nil {
		return err
	}
	return pending.finish(filepath.Join(f.Folder, file.name()))
}

// get fills the file from the address, and resumes if the transfer breaks off.
func (f *Fetcher) get(ctx context.Context, address, name string, file *partial) error {
	patience := cmp.Or(f.patience, defaultPatience)
	client := retryablehttp.NewClient()
	client.Logger, client.RetryMax, client.RetryWaitMin = nil, retries, cmp.Or(f.firstWait, defaultFirstWait)
	client.HTTPClient.Transport.(*http.Transport).ResponseHeaderTimeout = patience
	client.RequestLogHook = func(_ retryablehttp.Logger, request *http.Request, attempt int) {
		file.ask(request)
		if attempt > 0 {
			f.Sayf("%s: trying again (%d of %d)", name, attempt, retries)
		}
	}
	// The default handler would repeat the address, with any login in it.
	client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	// Asking for no compression keeps a .gz file as it is published.
	request.Header.Set("Accept-Encoding", "identity")
	request.Header.Set("User-Agent", "ppilab/"+provenance.Version)
	var broken error
	request.SetResponseHandler(func(response *http.Response) error {
		if broken = nil; slices.Contains(transfers, response.StatusCode) {
			broken = f.receive(response, name, file, patience)
		}
		return broken
	})
	response, err := client.Do(request)
	if response != nil {
		defer response.Body.Close()
	}
	switch {
	case err != nil || broken != nil:
		return cmp.Or(ctx.Err(), err, broken)
	case response.StatusCode == http.StatusNotFound:
		return errNotFound
	case !slices.Contains(transfers, response.StatusCode):
		return fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return nil
}

func (f *Fetcher) receive(response *http.Response, name string, file *partial, patience time.Duration) error {
	if err := file.begin(response); err != nil {
		return err
	}
	watch := time.AfterFunc(patience, func() { _ = response.Body.Close() })
	_, err := io.Copy(io.MultiWriter(file, writerFunc(func(n int) {
		watch.Reset(patience)
		if file.size += int64(n); file.total > 0 {
			f.Progress(name, int(file.size), int(file.total))
		}
	})), response.Body)
	if !watch.Stop() && err != nil {
		return errSilent
	}
	return err
}

// A writerFunc is told how many bytes pass.
type writerFunc func(n int)

func (w writerFunc) Write(p []byte) (int, error) {
	w(len(p))
	return len(p), nil
}

// check reads the file through, since a moved one can come as a web page with
// status 200. It returns the file's SHA-256.
func check(ctx context.Context, file *os.File, address, format string) (string, error) {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return "", err
	}
	src, err := source.New(ctx, address, file)
	if err != nil {
		return "", err
	}
	defer src.Close()
	content, err := input.Request{Taxon: species.All}.Inspect(src)
	if err != nil {
		return "", err
	}
	if content.Format() != format || content.Empty() {
		return "", fmt.Errorf("%s does not hold data in the format %s; the file may have moved or changed", address, format)
	}
	return src.SHA256()
}
