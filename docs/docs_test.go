package docs_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

var (
	fence = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	link  = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)

	inlineCode  = regexp.MustCompile("`[^`\n]*`")
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// files returns the text of each of the project's files with that extension.
func files(t *testing.T, extension string) map[string]string {
	texts := map[string]string{}
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == extension {
			var text []byte
			text, err = os.ReadFile(path)
			texts[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
		}
		return err
	})
	if err != nil || len(texts) == 0 {
		t.Fatal("no", extension, "files:", err)
	}
	return texts
}

func snippets(t *testing.T, language string, check func(t *testing.T, snippet string)) {
	for page, text := range files(t, ".md") {
		for _, match := range fence.FindAllStringSubmatch(text, -1) {
			// The scripts on the Yarn page belong together, and have a test of their own.
			if match[1] == language && (language != "yaml" || filepath.Base(page) != "yarn.md") {
				t.Run(filepath.Base(page), func(t *testing.T) { check(t, match[2]) })
			}
		}
	}
}

// beside is a project of one script, beside the maps that the pages name.
type beside struct{ fstest.MapFS }

func (b beside) Open(name string) (fs.File, error) {
	if _, own := b.MapFS[name]; own {
		return b.MapFS.Open(name)
	}
	return os.DirFS("testdata").Open(name)
}

// load loads one script as a whole project.
func load(script string) (stagetest.Config, error) {
	config := stagetest.Config{FS: struct{ fs.FS }{beside{fstest.MapFS{"snippet.yaml": {Data: []byte(script)}}}}, Root: "snippet.yaml"}
	_, err := stagetest.New(config)
	return config, err
}

func TestEveryScriptLoadsAndItsScenariosPass(t *testing.T) {
	snippets(t, "yaml", func(t *testing.T, script string) {
		config, err := load(script)
		if code, wanted := strings.CutPrefix(strings.SplitN(script, "\n", 2)[0], "# want: "); wanted {
			var problems flow.Diagnostics
			if !errors.As(err, &problems) || problems[0].Code != flow.Code(code) {
				t.Errorf("got %v for\n%s", err, script)
			}
		} else if err != nil {
			t.Errorf("%v in\n%s", err, script)
		} else if strings.Contains(script, "\nscenarios:") {
			stagetest.Run(t, config)
		}
	})
}

func TestEveryGoSnippetIsFromCompiledCode(t *testing.T) {
	unindented := func(text string) string { return " " + strings.Join(strings.Fields(text), " ") + " " }
	var sources []string
	for _, text := range files(t, ".go") {
		sources = append(sources, unindented(text))
	}
	snippets(t, "go", func(t *testing.T, snippet string) {
		wanted := unindented(snippet)
		if !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, wanted) }) {
			t.Errorf("no Go file holds\n%s", snippet)
		}
	})
}

// anchors returns the names by which links reach a page's headings.
func anchors(page string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(fence.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	pages := files(t, ".md")
	for page, text := range pages {
		for _, match := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(fence.ReplaceAllString(text, ""), ""), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s: %s has no heading #%s", page, target, anchor)
			}
		}
	}
}
