package fetch

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ppilab/ppilab/interfaces"
)

const ontologyPath = "/purl.obolibrary.org/obo/go/go-basic.obo"

// published maps the part of an address that tells files apart to a sample.
var published = map[string]string{
	"links.detailed": "string.detailed.txt", "protein.info": "string.info.tsv", "protein.aliases": "string.aliases.tsv",
	"559292.tsv": "complexportal.tsv", "YEAST-mod": "annotations.gaf", "go-basic": "ontology.obo",
}

func content(t *testing.T, address string) []byte {
	for part, sample := range published {
		if !strings.Contains(path.Base(address), part) {
			continue
		}
		text, err := os.ReadFile(filepath.Join("..", "..", "testdata", "formats", sample))
		if err != nil {
			t.Error(err)
		}
		if path.Ext(address) != ".gz" {
			return text
		}
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(text)
		_ = w.Close()
		return packed.Bytes()
	}
	return nil
}

// mirror returns a fetcher of a server on loopback, and the count of its
// requests. Interfere may answer a request itself, and says whether it did.
func mirror(t *testing.T, interfere func(w http.ResponseWriter, r *http.Request, request int32) bool) (*Fetcher, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if n := requests.Add(1); interfere != nil && interfere(w, r, n) {
			return
		}
		if body := content(t, r.URL.Path); body != nil {
			_, _ = w.Write(body)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return &Fetcher{
		Folder: t.TempDir(), Mirror: server.URL, Sayf: t.Logf, Progress: func(string, int, int) {}, firstWait: time.Millisecond,
	}, &requests
}

func read(t *testing.T, f *Fetcher, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(f.Folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestYeast(t *testing.T) {
	f, requests := mirror(t, nil)
	address := f.Mirror
	f.Mirror = strings.Replace(address, "//", "//user:secret@", 1)
	for range 2 {
		if err := f.Fetch(t.Context(), "yeast"); err != nil || requests.Load() != 6 {
			t.Fatalf("%d requests, %v", requests.Load(), err)
		}
	}
	var origins []origin
	if err := json.Unmarshal([]byte(read(t, f, recordName)), &origins); err != nil || len(origins) != 6 {
		t.Fatal(origins, err)
	}
	want := origin{
		File: "go-basic.obo", Address: address + ontologyPath, Date: origins[0].Date, Licence: "CC BY 4.0",
		SHA256: fmt.Sprintf("%x", sha256.Sum256(content(t, ontologyPath))),
	}
	if !slices.Contains(origins, want) {
		t.Errorf("%v is not in %v", want, origins)
	}
	for _, o := range origins {
		if read(t, f, o.File) != string(content(t, o.Address)) || !strings.Contains(read(t, f, ConfigName), " "+o.File+"\n") {
			t.Errorf("%s differs from what was served, or is not in the config file", o.File)
		}
	}
}

func TestASpeciesWithoutComplexes(t *testing.T) {
	f, _ := mirror(t, nil)
	if err := f.Fetch(t.Context(), "5833"); err != nil {
		t.Fatal(err)
	}
	if config := read(t, f, ConfigName); !strings.Contains(config, "network: 5833.protein.physical") || strings.Contains(config, "known:") {
		t.Error(config)
	}
}

func TestRetries(t *testing.T) {
	whole := content(t, ontologyPath)
	f, requests := mirror(t, func(w http.ResponseWriter, r *http.Request, request int32) bool {
		switch request {
		case 1:
			w.WriteHeader(http.StatusBadGateway)
		case 2, 3: // longer than the right file, and then cut or silent
			w.Header().Set("Content-Length", strconv.Itoa(3*len(whole)))
			_, _ = w.Write(slices.Concat(whole, whole))
			if w.(http.Flusher).Flush(); request == 3 {
				<-r.Context().Done()
			}
		}
		return request <= 3
	})
	f.patience = 500 * time.Millisecond
	if err := f.Fetch(t.Context(), "go"); err != nil || requests.Load() < 4 || read(t, f, "go-basic.obo") != string(whole) {
		t.Fatalf("%d requests, %v", requests.Load(), err)
	}
}

func TestAFailureLeavesNoFile(t *testing.T) {
	for says, answer := range map[string]func(http.ResponseWriter, []byte){
		"a web page":           func(w http.ResponseWriter, _ []byte) { fmt.Fprint(w, "<html>We have moved</html>") },
		"damaged or cut short": func(w http.ResponseWriter, body []byte) { _, _ = w.Write(body[:len(body)-9]) },
		"in the format string": func(w http.ResponseWriter, _ []byte) { fmt.Fprint(w, "No such\n") },
		"not found (404)":      func(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusNotFound) },
		"answered 500":         func(w http.ResponseWriter, _ []byte) { w.WriteHeader(http.StatusInternalServerError) },
		"unexpected EOF": func(w http.ResponseWriter, body []byte) {
			w.Header().Set("Content-Length", strconv.Itoa(len(body)+1))
			_, _ = w.Write(body)
		},
	} {
		f, _ := mirror(t, func(w http.ResponseWriter, r *http.Request, _ int32) bool {
			answer(w, content(t, r.URL.Path))
			return true
		})
		err := f.Fetch(t.Context(), "yeast")
		left, _ := os.ReadDir(f.Folder)
		if err == nil || !strings.Contains(err.Error(), says) || errors.Is(err, interfaces.ErrInvalid) || len(left) > 0 {
			t.Errorf("%s: got %v, and left %v", says, err, left)
		}
	}
}

func TestTheUsersFilesStay(t *testing.T) {
	for name, isError := range map[string]bool{"go-basic.obo": true, recordName: true, ConfigName: false} {
		f, _ := mirror(t, nil)
		if err := os.WriteFile(filepath.Join(f.Folder, name), []byte("mine"), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := f.Fetch(t.Context(), "go"); errors.Is(err, interfaces.ErrInvalid) != isError || read(t, f, name) != "mine" {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnUnknownName(t *testing.T) {
	f, requests := mirror(t, nil)
	if err := f.Fetch(t.Context(), "../yeest"); !errors.Is(err, interfaces.ErrInvalid) || requests.Load() > 0 {
		t.Fatal(err)
	}
}
