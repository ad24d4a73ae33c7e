package host

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/interfaces"
)

// Python would otherwise import from the working directory.
const withoutWorkingDirectory = "import sys; sys.path[:] = [p for p in sys.path if p]; "

const (
	// servePython says plainly what the SDK lacks.
	servePython = withoutWorkingDirectory + `from ppilab import Error
try:
    from ppilab.sdk.launch import main
except ModuleNotFoundError as error:
    sys.exit(f"Python plugins need {error.name}; install ppilab with its extra sdk")
except Error as error:
    sys.exit(str(error))
main(sys.argv[1:])`
	entryPointsPython = withoutWorkingDirectory + "from importlib.metadata import entry_points; print(*entry_points(group='ppilab.plugins').names)"
)

// A program is something that serves plugins when it is started.
type program struct {
	label   string // what the user knows it as
	argv    []string
	file    string // the file that holds its code, if there is one
	builtin bool
}

// discover returns the named plugins and those in the folders, each file once.
func discover(named, folders []string) ([]string, error) {
	paths := slices.Clone(named)
	for _, folder := range folders {
		// An empty entry of a path list would mean the working directory.
		if folder == "" {
			continue
		}
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, interfaces.Invalidf("PPILAB_PLUGIN_PATH must list folders of plugins: %w", err)
		}
		for _, entry := range entries {
			if path := filepath.Join(folder, entry.Name()); isPluginFile(path) {
				paths = append(paths, path)
			}
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(paths, func(path string) bool {
		absolute, _ := filepath.Abs(path)
		repeated := seen[absolute]
		seen[absolute] = true
		return repeated
	}), nil
}

func isPluginFile(path string) bool {
	name := filepath.Base(path)
	if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || strings.HasPrefix(name, "test_") {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && runnable(info)
}

func runnable(info fs.FileInfo) bool {
	return info.Mode().IsRegular() && (filepath.Ext(info.Name()) == ".py" || info.Mode()&0o111 != 0)
}

func (h *Host) launchFile(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return interfaces.Invalidf("the plugin %s: %w; give the path of an executable or a .py file", path, errors.Unwrap(err))
	}
	if !runnable(info) {
		return interfaces.Invalidf("the plugin %s is neither an executable nor a .py file; build it first, or make it executable", path)
	}
	file, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	argv := []string{file}
	if filepath.Ext(file) == ".py" {
		argv = []string{h.options.Python, "-c", servePython, file}
	}
	return h.launch(ctx, program{label: path, argv: argv, file: file})
}

func defaultPython() string {
	if self, err := os.Executable(); err == nil {
		if beside, err := exec.LookPath(filepath.Join(filepath.Dir(self), "python3")); err == nil {
			return beside
		}
	}
	return "python3"
}

// EntryPoints returns the names of the plugins that Python packages advertise.
func (h *Host) EntryPoints() []string { return h.entryPoints() }

// listEntryPoints finds none on a machine without Python.
func listEntryPoints(ctx context.Context, python string) []string {
	names, _ := exec.CommandContext(ctx, python, "-c", entryPointsPython).Output()
	return strings.Fields(string(names))
}

func (h *Host) addEntryPoint(ctx context.Context, name string) error {
	names := h.EntryPoints()
	i := slices.IndexFunc(names, func(advertised string) bool { return strings.EqualFold(advertised, name) })
	label := "the entry point " + name
	if i < 0 || h.served[label] != nil {
		return nil
	}
	return h.launch(ctx, program{label: label, argv: []string{h.options.Python, "-c", servePython, "--entry-point", names[i]}})
}
