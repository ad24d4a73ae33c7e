package scaffold

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	modulePath = "github.com/ppilab/ppilab"
	moduleLine = "module " + modulePath + "\n"
)

// FindSource returns the folder of ppilab's Go module, or "". The module is not
// published, so a plugin needs it on disk: the copy that the Python package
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

// moduleFiles pins every dependency as ppilab does, so that the plugin builds as it is.
func moduleFiles(name, source string) (map[string][]byte, error) {
	pinned, found := requirements(source)
	if !found || source == "" {
		return nil, interfaces.Invalidf("a Go plugin is built against ppilab's source, which is not in %s; give the folder of a clone with --source",
			cmp.Or(source, "the place where this program was built"))
	}
	source, err := filepath.Abs(source)
	if err != nil {
		return nil, err
	}
	sums, err := os.ReadFile(filepath.Join(source, "go.sum"))
	module := fmt.Appendf(nil, "module example.com/%s\n%s\nrequire %s v0.0.0\n\nreplace %[3]s => %[4]q\n", name, pinned, modulePath, source)
	return map[string][]byte{"go.mod": module, "go.sum": sums}, err
}
