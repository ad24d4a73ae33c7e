package fetch

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/ppilab/ppilab/framework/output"
	"github.com/ppilab/ppilab/interfaces"
)

const recordName = "sources.json"

// An origin says where one file is from. Addresses such as ".../current/..."
// move on, so the date and the digest are what identify it.
type origin struct {
	File    string `json:"file"`
	Address string `json:"address"`
	Date    string `json:"date"`
	SHA256  string `json:"sha256"`
	Licence string `json:"licence"`
}

// A record lists what has been fetched into a folder.
type record struct {
	folder  string
	origins []origin
}

func readRecord(folder string) (*record, error) {
	r, path := &record{folder: folder}, filepath.Join(folder, recordName)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	decoder := json.NewDecoder(file)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r.origins); err != nil {
		return nil, interfaces.Invalidf("%s is not ppilab's record of downloads (%w); move it, or choose another folder with -o", path, err)
	}
	return r, nil
}

// holds reports whether the file is there as it was fetched. Any other file of
// its name is the user's, and an error.
func (r *record) holds(name string) (bool, error) {
	path := filepath.Join(r.folder, name)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer file.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil {
		return false, err
	}
	if !slices.ContainsFunc(r.origins, func(o origin) bool { return o.File == name && o.SHA256 == hex.EncodeToString(digest.Sum(nil)) }) {
		return false, interfaces.Invalidf("%s exists and is not as ppilab fetched it, so it would be lost; move it, or choose another folder with -o", path)
	}
	return true, nil
}

// add records a file, in place of any earlier one of its name.
func (r *record) add(o origin) error {
	r.origins = append(slices.DeleteFunc(r.origins, func(old origin) bool { return old.File == o.File }), o)
	return output.WriteFile(filepath.Join(r.folder, recordName), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r.origins)
	})
}
