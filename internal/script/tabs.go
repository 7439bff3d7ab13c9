package script

import (
	"regexp"
	"slices"
	"strings"
)

var (
	indentation   = regexp.MustCompile(`^\t[\t ]*(-[\t ]+)*`)
	spaceIndented = regexp.MustCompile(`^ +[^\s#]`)
)

// expandTabs respells a file that is indented with tabs, which YAML forbids. Tab stops are two columns apart, so
// that the keys of a list's item line up after "- ". A file that also has lines indented with spaces is left
// for the parser to refuse, since its meaning would depend on the editor's width of a tab.
func (r *reader) expandTabs(src []byte) []byte {
	if !slices.Contains(src, '\t') {
		return src
	}
	lines := splitLines(src)
	if slices.ContainsFunc(lines, spaceIndented.MatchString) {
		return src
	}
	r.widened = make([]int32, len(lines))
	for i, line := range lines {
		indent := indentation.FindString(line)
		var spaced []byte
		for _, c := range []byte(indent) {
			if c != '\t' {
				spaced = append(spaced, c)
			} else {
				spaced = append(spaced, "  "[len(spaced)%2:]...)
			}
		}
		lines[i], r.widened[i] = string(spaced)+line[len(indent):], int32(len(spaced)-len(indent))
	}
	return []byte(strings.Join(lines, "\n"))
}
