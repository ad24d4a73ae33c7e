package fetch

import (
	"bytes"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestABrokenDownloadIsResumed(t *testing.T) {
	const sent = 100
	whole := content(t, ontologyPath)
	for name, c := range map[string]struct {
		firstTag, laterTag string
		failures           int32 // of requests after the first; enough of them end a run
		wantsAll           bool
	}{
		"within a run":          {`"a"`, `"a"`, 0, false},
		"by its length alone":   {"", "", 0, false},
		"in the next run":       {`"a"`, `"a"`, retries, false},
		"unless it has changed": {`"a"`, `"b"`, retries, true},
	} {
		t.Run(name, func(t *testing.T) {
			first := whole[:sent]
			if c.wantsAll {
				first = bytes.Repeat([]byte("x"), sent)
			}
			f, _ := mirror(t, func(w http.ResponseWriter, r *http.Request, request int32) bool {
				switch {
				case request == 1:
					w.Header().Set("ETag", c.firstTag)
					w.Header().Set("Content-Length", strconv.Itoa(len(whole)))
					_, _ = w.Write(first)
				case request <= 1+c.failures:
					w.WriteHeader(http.StatusBadGateway)
				case r.Header.Get("Range") != "bytes=100-" || !strings.HasPrefix(r.UserAgent(), "ppilab/"):
					t.Errorf("the request has %v", r.Header)
				default:
					w.Header().Set("ETag", c.laterTag)
					http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(whole))
				}
				return true
			})
			if c.failures > 0 && f.Fetch(t.Context(), "go") == nil {
				t.Fatal("the first run succeeded")
			}
			if err := f.Fetch(t.Context(), "go"); err != nil || read(t, f, "go-basic.obo") != string(whole) {
				t.Fatal(err)
			}
			if left, _ := os.ReadDir(f.Folder); len(left) != 3 {
				t.Errorf("left %v beside the file, the record and the config", left)
			}
		})
	}
}

func TestReleasesAndModelOrganisms(t *testing.T) {
	for _, c := range [][4]string{
		{"mouse", "", "10090.protein.info.v12.5.txt.gz", "MOUSE-mod.gaf.gz"},
		{"4896", "12", "284812.protein.info.v12.0.txt.gz", "SCHPO-mod.gaf.gz"},
		{"yeast", "v11.5", "4932.protein.info.v11.5.txt.gz", "YEAST-mod.gaf.gz"},
	} {
		files, err := downloads(c[0], c[1])
		if config := configText(files); err != nil || !strings.Contains(config, c[2]) || !strings.Contains(config, c[3]) {
			t.Errorf("%v: %v\n%s", c, err, config)
		}
	}
	if _, err := downloads("yeast", "../12"); err == nil {
		t.Error("took a path for a release")
	}
}
