package host

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"sync"
)

// digests spares a study from hashing the same executable for every cell.
var digests sync.Map

// FileDigest returns the SHA-256 of a file, such as a plugin's code or weights.
func FileDigest(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	version := [3]any{path, info.Size(), info.ModTime().UnixNano()}
	if known, found := digests.Load(version); found {
		return known.(string), nil
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	sum := hex.EncodeToString(hash.Sum(nil))
	digests.Store(version, sum)
	return sum, nil
}
