package report

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/ppilab/ppilab/framework/output"
)

var latexSymbols = map[rune]string{
	'\\': `\textbackslash{}`, '&': `\&`, '%': `\%`, '$': `\$`, '#': `\#`, '_': `\_`, '{': `\{`, '}': `\}`,
	'~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	// After the end of a row, these two would be read as its arguments.
	'[': `{[}`, '*': `{*}`,

	'α': `$\alpha$`, 'β': `$\beta$`, 'γ': `$\gamma$`, 'δ': `$\delta$`, 'ε': `$\varepsilon$`, 'ζ': `$\zeta$`, 'η': `$\eta$`, 'θ': `$\theta$`,
	'ι': `$\iota$`, 'κ': `$\kappa$`, 'λ': `$\lambda$`, 'μ': `$\mu$`, 'ν': `$\nu$`, 'ξ': `$\xi$`, 'ο': `$o$`, 'π': `$\pi$`, 'ρ': `$\rho$`,
	'σ': `$\sigma$`, 'ς': `$\varsigma$`, 'τ': `$\tau$`, 'υ': `$\upsilon$`, 'φ': `$\varphi$`, 'χ': `$\chi$`, 'ψ': `$\psi$`, 'ω': `$\omega$`,
	'Α': `A`, 'Β': `B`, 'Γ': `$\Gamma$`, 'Δ': `$\Delta$`, 'Ε': `E`, 'Ζ': `Z`, 'Η': `H`, 'Θ': `$\Theta$`, 'Ι': `I`, 'Κ': `K`, 'Λ': `$\Lambda$`,
	'Μ': `M`, 'Ν': `N`, 'Ξ': `$\Xi$`, 'Ο': `O`, 'Π': `$\Pi$`, 'Ρ': `P`, 'Σ': `$\Sigma$`, 'Τ': `T`, 'Υ': `$\Upsilon$`, 'Φ': `$\Phi$`,
	'Χ': `X`, 'Ψ': `$\Psi$`, 'Ω': `$\Omega$`,

	'±': `$\pm$`, '×': `$\times$`, '−': `$-$`, '≤': `$\leq$`, '≥': `$\geq$`, '≈': `$\approx$`, '→': `$\rightarrow$`, '·': `$\cdot$`,
	'°': `$^\circ$`, '′': `$'$`, '–': `--`, '—': `---`, '‘': "`", '’': `'`, '“': "``", '”': `''`,
	'ß': `{\ss}`, 'ø': `{\o}`, 'Ø': `{\O}`, 'ł': `{\l}`, 'Ł': `{\L}`, 'æ': `{\ae}`, 'Æ': `{\AE}`, 'œ': `{\oe}`,
}

// latexAccents are the combining marks that LaTeX's default fonts have.
var latexAccents = map[rune]string{
	0x300: "\\`", 0x301: `\'`, 0x302: `\^`, 0x303: `\~`, 0x304: `\=`, 0x306: `\u`, 0x307: `\.`, 0x308: `\"`,
	0x30a: `\r`, 0x30b: `\H`, 0x30c: `\v`, 0x327: `\c`,
}

// glyphs returns the LaTeX for each letter. One that the default fonts lack is spelled as its code point.
func glyphs(text string) (glyphs []string) {
	for _, letter := range norm.NFKD.String(output.Printable(text)) {
		symbol, isSymbol := latexSymbols[letter]
		accent, isAccent := latexAccents[letter]
		switch last := len(glyphs) - 1; {
		case isSymbol:
			glyphs = append(glyphs, symbol)
		case isAccent && last >= 0 && len(glyphs[last]) == 1 && unicode.IsLetter(rune(glyphs[last][0])):
			glyphs[last] = accent + "{" + glyphs[last] + "}"
		case unicode.IsMark(letter):
		case letter > unicode.MaxASCII:
			glyphs = append(glyphs, strings.Split(fmt.Sprintf("(%U)", letter), "")...)
		default:
			glyphs = append(glyphs, string(letter))
		}
	}
	return glyphs
}

// longestWord is how many of the widest letters fit a wrapped column.
const longestWord = 11

// latexText escapes text. If it is to wrap, it may do so inside long words too.
func latexText(text string, wraps bool) string {
	var escaped strings.Builder
	word := 0
	for _, glyph := range glyphs(text) {
		if word++; glyph == " " {
			word = 0
		} else if wraps && word > longestWord {
			// A penalty makes it the last resort.
			escaped.WriteString(`\penalty500{}`)
		}
		escaped.WriteString(glyph)
		if wraps && (glyph == `\_` || glyph == "-" || glyph == "," || glyph == "=") {
			escaped.WriteString(`\allowbreak{}`)
			word = 0
		}
	}
	return escaped.String()
}

// textWidth returns at least the points that the text takes in Computer Modern at 9 points.
func textWidth(text string) (width float64) {
	for _, glyph := range glyphs(text) {
		switch {
		case glyph == `\_` || len(glyph) == 1 && strings.ContainsAny(glyph, "fijlrst()-"):
			width += 3.7
		case glyph == " " || glyph == "." || glyph == ",":
			width += 3.4
		case len(glyph) > 1 || strings.ContainsAny(glyph, "mwMW"):
			width += 9.6
		case unicode.IsDigit(rune(glyph[0])):
			width += 4.7
		case unicode.IsLower(rune(glyph[0])):
			width += 5.2
		default:
			width += 7.4
		}
	}
	return width
}
