package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"io/fs"
	"regexp"
	"strings"
)

//go:embed scripts styles
var assets embed.FS

func joined(pattern string) string {
	var text strings.Builder
	paths, _ := fs.Glob(assets, pattern)
	for _, path := range paths {
		content, _ := assets.ReadFile(path)
		text.Write(content)
	}
	return text.String()
}

// joinedStyles puts the rules for phones and paper last, so that they win.
func joinedStyles() string { return joined("styles/*.css") + joined("styles/media/*.css") }

var importStatement = regexp.MustCompile(`(?m)^import [^;]*;\n`)

// joinedScripts makes one module of all, so their top-level names must differ. None
// does anything until start is called.
func joinedScripts() string {
	return importStatement.ReplaceAllString(joined("scripts/*.js"), "") + "start();\n"
}

// securityPolicy lets the browser run this script and no other, and load nothing.
func securityPolicy(script string) string {
	digest := sha256.Sum256([]byte(script))
	return "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
}
