package fetch

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

// ConfigName is the config file that [Fetcher.Fetch] leaves in its folder.
const ConfigName = "ppilab.yaml"

// A Fetcher downloads into one folder.
type Fetcher struct {
	Folder string
	// Release is STRING's, or "" for [DefaultRelease].
	Release string
	// Mirror, if set, is an address under which https://HOST/PATH is found as HOST/PATH.
	Mirror string
	// Sayf and Progress tell the user what is going on. Progress counts bytes.
	Sayf     func(format string, args ...any)
	Progress func(file string, done, total int)

	// firstWait and patience replace the defaults in tests.
	firstWait, patience time.Duration
}

// Fetch downloads the files for "yeast", "human", "go" or a taxon. It skips those
// that an earlier call has fetched, and overwrites nothing else.
func (f *Fetcher) Fetch(ctx context.Context, name string) error {
	files, err := downloads(name, f.Release)
	if err != nil {
		return err
	}
	if mirror, err := url.Parse(f.Mirror); f.Mirror != "" && (err != nil || mirror.Host == "" || !strings.HasPrefix(mirror.Scheme, "http")) {
		return interfaces.Invalidf("--mirror takes an address that starts with https:// or http://")
	}
	if err := os.MkdirAll(f.Folder, 0o777); err != nil {
		return interfaces.Invalidf("cannot make the folder: %w; choose another with -o", err)
	}
	sources, err := readRecord(f.Folder)
	if err != nil {
		return err
	}
	var fetched []download
	for _, file := range files {
		err := f.fetch(ctx, file, sources)
		if file.optional && errors.Is(err, errNotFound) {
			f.Sayf("skipped %s, which does not exist for this species", file.address)
			continue
		} else if err != nil {
			return err
		}
		fetched = append(fetched, file)
	}
	if !slices.Contains(fetched, ontology) {
		f.Sayf("no address is known for this species' GO annotations; pass your own with --go, and get the ontology with: ppilab fetch go")
	}
	return f.writeConfig(configText(fetched))
}

func (f *Fetcher) fetch(ctx context.Context, file download, sources *record) error {
	if present, err := sources.holds(file.name()); err != nil {
		return err
	} else if present {
		f.Sayf("%s is already here; remove it to fetch it anew", file.name())
		return nil
	}
	address := file.address
	if f.Mirror != "" {
		address = strings.TrimSuffix(f.Mirror, "/") + "/" + strings.TrimPrefix(address, "https://")
	}
	f.Sayf("fetching %s", shown(address))
	return f.download(ctx, address, file, func(digest string) error {
		return sources.add(origin{
			File: file.name(), Address: shown(address), Date: time.Now().UTC().Format(time.DateOnly), SHA256: digest, Licence: file.licence,
		})
	})
}

// shown returns an address without the login that a mirror's may hold.
func shown(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	parsed.User = nil
	return parsed.String()
}

// writeConfig writes the config file, unless there is one that the user may have edited.
func (f *Fetcher) writeConfig(text string) error {
	path := filepath.Join(f.Folder, ConfigName)
	existing, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return output.WriteFile(path, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		})
	}
	if err == nil && string(existing) != text {
		f.Sayf("kept your %s; remove it and fetch again for one that names these files", path)
	}
	return err
}
