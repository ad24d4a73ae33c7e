package main

import (
	"flag"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ppilab/ppilab/framework/demo"
)

var update = flag.Bool("update", false, "rewrite generated docs and scripts' expected output")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ppilab": main, "outside": serveOutsidePlugins})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("..", "..", "testdata", "scripts"),
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("OUTSIDE", program(t, "outside"))
			env.Setenv("PPILAB_DATA", os.Getenv("PPILAB_DATA"))
			testdata, err := filepath.Abs(filepath.Join("..", "..", "testdata"))
			env.Setenv("TESTDATA", testdata)
			return err
		},
		Condition: builtWith,
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"synthetic": writeSynthetic, "status": expectStatus},
	})
}

// builtWith is the condition [race], or that of another of the build's flags.
func builtWith(flag string) (bool, error) {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-" + flag, Value: "true"}), nil
}

// writeSynthetic is "synthetic FOLDER": the demo's files, of 300 proteins.
func writeSynthetic(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(demo.WriteFiles(ts.MkAbs(args[0]), 300, 1))
}

// expectStatus is "status N PROGRAM ARGS...": it runs the program, which must exit with N.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if exit, ok := ts.Exec(args[1], args[2:]...).(interface{ ExitCode() int }); ok {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
