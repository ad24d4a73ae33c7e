package scaffold

import (
	"bytes"
	"cmp"
	"fmt"
	"go/build"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	modulePath = "github.com/ppilab/ppilab"
	moduleLine = "module " + modulePath + "\n"
	// sdkFolder holds a plugin's copy of the SDK. No plugin's program can have this name.
	sdkFolder = "ppilab.sdk"
)

// FindSource returns the folder of ppilab's Go module, or "". The module is not
// published, so a plugin's SDK comes from disk: the copy that the Python package
// installs with the program, or the clone that the program is in or was built from.
func FindSource() string {
	program, _ := os.Executable()
	program, _ = filepath.EvalSymlinks(program)
	_, thisFile, _, _ := runtime.Caller(0)
	for _, folder := range []string{
		filepath.Join(program, "../../share/ppilab/go"),
		filepath.Dir(program),
		filepath.Join(thisFile, "../../../.."),
	} {
		if _, found := requirements(folder); found && filepath.IsAbs(folder) {
			return folder
		}
	}
	return ""
}

// requirements returns the folder's go.mod after its first line, if that is ppilab's.
func requirements(folder string) ([]byte, bool) {
	content, _ := os.ReadFile(filepath.Join(folder, "go.mod"))
	return bytes.CutPrefix(content, []byte(moduleLine))
}

// moduleFiles returns a copy of the SDK, and a go.mod that points to it and pins
// every dependency as ppilab does, so that the plugin builds on any machine.
func moduleFiles(name, source string) (map[string][]byte, error) {
	pinned, found := requirements(source)
	if !found || source == "" {
		return nil, interfaces.Invalidf("a Go plugin is built against ppilab's source, which is not in %s; give the folder of a clone with --source",
			cmp.Or(source, "the place where this program was built"))
	}
	paths, err := sdkFiles(source)
	files := map[string][]byte{}
	for _, file := range paths {
		if err == nil {
			files[path.Join(sdkFolder, file)], err = os.ReadFile(filepath.Join(source, file))
		}
	}
	files["go.sum"] = files[path.Join(sdkFolder, "go.sum")]
	files["go.mod"] = fmt.Appendf(nil, "module example.com/%s\n%s\nrequire %s v0.0.0\n\nreplace %[3]s => ./%s\n", name, pinned, modulePath, sdkFolder)
	return files, err
}

// sdkFiles lists, for every platform, the source of the SDK's package and of those of the module that it needs.
func sdkFiles(source string) ([]string, error) {
	everyPlatform := build.Default
	everyPlatform.UseAllFiles = true
	files, packages := []string{"go.mod", "go.sum", "LICENSE"}, []string{"framework/sdk"}
	for i := 0; i < len(packages); i++ {
		found, err := everyPlatform.ImportDir(filepath.Join(source, packages[i]), 0)
		if err != nil {
			return nil, err
		}
		for _, name := range slices.Concat(found.GoFiles, found.SFiles) {
			files = append(files, path.Join(packages[i], name))
		}
		for _, imported := range found.Imports {
			if own, isOwn := strings.CutPrefix(imported, modulePath+"/"); isOwn && !slices.Contains(packages, own) {
				packages = append(packages, own)
			}
		}
	}
	return files, nil
}
