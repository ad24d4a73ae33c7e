package cache

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"github.com/ppilab/ppilab/arrowio"
	"github.com/ppilab/ppilab/interfaces"
)

const (
	secondsKey = "ppilab.seconds"
	lockRetry  = 20 * time.Millisecond
)

// fromFolder reads the entry's file, or computes and writes it. Processes that
// want the same entry at once take turns, so that only one computes it.
func fromFolder(ctx context.Context, folder, key string, compute func() (*entry, error)) (*entry, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	path := filepath.Join(folder, key+".arrow")
	lock := flock.New(filepath.Join(folder, key+".lock"), flock.SetPermissions(0o666)) // so that colleagues can share the folder
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return nil, err
	}
	defer lock.Close()
	if stored := read(path, key); stored != nil {
		return stored, nil
	}
	computed, err := compute()
	if err != nil {
		return nil, err
	}
	metadata := map[string]string{secondsKey: strconv.FormatFloat(computed.seconds, 'g', -1, 64)}
	var file bytes.Buffer
	if err := arrowio.WriteArrow(&file, interfaces.Table{{Name: "vector", Values: computed.vectors}}, metadata); err != nil {
		return nil, err
	}
	return computed, renameio.WriteFile(path, file.Bytes(), 0o666, renameio.WithTempDir(folder))
}

// read returns nil for a file that is missing or damaged, which is then made again.
func read(path, key string) *entry {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	table, metadata, _ := arrowio.Read(content)
	vectors, whole := table.Values("vector").(*interfaces.Vectors)
	seconds, err := strconv.ParseFloat(metadata[secondsKey], 64)
	if !whole || err != nil {
		return nil
	}
	return &entry{key, vectors, seconds}
}
