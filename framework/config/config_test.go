package config

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/ppilab/ppilab/interfaces"
)

// configured returns a command with the typed flags, filled from a file of that name and text.
func configured(t *testing.T, name, text string, typed ...string) (*cobra.Command, error) {
	cmd, path := &cobra.Command{}, filepath.Join(t.TempDir(), name)
	for _, flag := range []string{fileFlag, "network", "split", "test", "min-score", "seed", "top"} {
		cmd.Flags().String(flag, "", "")
	}
	cmd.Flags().StringArray(setFlag, nil, "")
	MarkRivals(cmd, "split", "test")
	if err := errors.Join(cmd.MarkFlagFilename("network"), os.WriteFile(path, []byte(text), 0o600), cmd.ParseFlags(append(typed, "--config", path))); err != nil {
		t.Fatal(err)
	}
	return cmd, Apply(cmd)
}

func settingsOf(cmd *cobra.Command) []string {
	settings, _ := cmd.Flags().GetStringArray(setFlag)
	return settings
}

func TestAFlagBeatsItsVariableWhichBeatsTheFile(t *testing.T) {
	t.Setenv("PPILAB_SEED", "variable")
	t.Setenv("PPILAB_MIN_SCORE", "variable")
	t.Setenv("PPILAB_SET", "a.b=variable")
	cmd, err := configured(t, "a.yaml", "{seed: file, min-score: file, top: file, test: file, set: {a: {b: file}}}", "--seed=typed", "--split=typed", "--set=a.b=typed")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"seed": "typed", "min-score": "variable", "top": "file", "test": ""} {
		if flag := cmd.Flag(name); flag.Value.String() != want || Typed(flag) != (want == "typed") {
			t.Errorf("%s is %q, typed: %v", name, flag.Value, Typed(flag))
		}
	}
	if got := settingsOf(cmd); !slices.Equal(got, []string{"a.b=file", "a.b=variable", "a.b=typed"}) {
		t.Errorf("the settings are %v", got)
	}
}

func TestWaysOfSavingAConfigAgree(t *testing.T) {
	const yaml = "network: net.tsv\ntop: 1000000\nset: {a: {b: [x, z], c: []}}\n"
	for name, text := range map[string]string{
		"plain.yaml":      yaml,
		"SHOUTED.YML":     yaml,
		"ppilab.yaml.txt": "\ufeff" + strings.ReplaceAll(yaml, "\n", "\r\n"),
		"marked.json":     "\ufeff" + `{"network": "net.tsv", "top": 1000000, "set": {"a.b": ["x", "z"], "a.c": null}}`,
		"marked.toml":     "\ufeffnetwork = 'net.tsv'\ntop = 1000000\nset = ['a.b=x,z', 'a.c=none']",
	} {
		cmd, err := configured(t, name, text)
		network := filepath.Join(filepath.Dir(cmd.Flag(fileFlag).Value.String()), "net.tsv")
		if err != nil || cmd.Flag("network").Value.String() != network || cmd.Flag("top").Value.String() != "1000000" ||
			!slices.Equal(settingsOf(cmd), []string{"a.b=x,z", "a.c=none"}) {
			t.Errorf("%s gives %v, %v, %v and %v", name, cmd.Flag("network").Value, cmd.Flag("top").Value, settingsOf(cmd), err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"top: 1\nseed: [": "line 2",
		"min_score: 1":    `did you mean "min-score"`,
	} {
		if _, err := configured(t, "a.yaml", text); !errors.Is(err, interfaces.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for text, says := range map[string]string{
		"a = " + strings.Repeat("[", 1<<21): "deeper than the limit",
		strings.Repeat("a.", 200) + "a = 1": "deeper than the limit",
		strings.Repeat("# a\n", 1<<19):      "larger than the limit",
	} {
		if _, err := configured(t, "a.toml", text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}
