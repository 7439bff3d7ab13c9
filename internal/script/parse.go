package script

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"
	"unicode/utf16"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/stagecraft/stagecraft/flow"
)

// maxSeparators bounds the values of a file, each of which costs far more memory than its few bytes.
const maxSeparators = 2_000_000

func separators(src []byte) (count int) {
	for _, mark := range []byte(":,-[{?") {
		count += bytes.Count(src, []byte{mark})
	}
	return count
}

// parse returns the documents of a file, up to the first that is not YAML or is too large.
func (r *reader) parse(src []byte) []node {
	if separators(src) > maxSeparators {
		r.report(flow.CodeTooLarge, r.at(1, 1),
			"a script file may have %d values at most, counted by its colons, commas, dashes and brackets; split it into several", maxSeparators)
		return nil
	}
	if strings.EqualFold(path.Ext(r.file), ".json") {
		src = jsonEscape.ReplaceAllFunc(src, joinSurrogates)
	}
	src = r.expandTabs(src)
	loader, err := yaml.NewLoader(bytes.NewReader(src),
		yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(maxDepth))))
	b := builder{reader: r}
	var documents []node
	for err == nil {
		var document yaml.Node
		if err = loader.Load(&document); err != nil {
			break
		}
		for _, root := range document.Content {
			n := b.build(root, &flow.Source{KeyPos: r.at(root.Line, root.Column)})
			if b.tooLarge {
				return documents
			}
			documents = append(documents, n)
		}
	}
	if !errors.Is(err, io.EOF) {
		r.syntax(err, src)
	}
	return documents
}

var jsonEscape = regexp.MustCompile(`\\(?:\\|u[dD][89abAB]\w\w\\u[dD]\w{3})`)

// joinSurrogates respells the one thing in JSON that is not YAML: a character escaped as a pair of surrogates.
func joinSurrogates(escape []byte) []byte {
	var high, low rune
	if _, err := fmt.Sscanf(string(escape), `\u%4x\u%4x`, &high, &low); err != nil {
		return escape
	}
	return fmt.Appendf(nil, `\U%08x`, utf16.DecodeRune(high, low))
}
