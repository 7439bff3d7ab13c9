package docs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestTheYarnPageIsOneProject(t *testing.T) {
	page, err := os.ReadFile("yarn.md")
	if err != nil {
		t.Fatal(err)
	}
	project := fstest.MapFS{}
	for i, match := range fence.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1) {
		project[fmt.Sprint(i, ".", match[1])] = &fstest.MapFile{Data: []byte(match[2])}
	}
	config := stagetest.Config{FS: project, Root: "."}
	stagetest.Run(t, config)
	w, err := stagetest.New(config)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := w.Stage.Launch("Inn"); err != nil || len(w.Diagnostics) > 0 {
		t.Error(err, w.Diagnostics)
	}
}

func TestTheReadmesConversationLoads(t *testing.T) {
	for _, match := range fence.FindAllStringSubmatch(files(t, ".md")[filepath.Join("..", "README.md")], -1) {
		if match[1] != "yarn" {
			continue
		}
		w, err := stagetest.New(stagetest.Config{FS: fstest.MapFS{"gate.yarn": {Data: []byte(match[2])}}, Root: "."})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := w.Stage.Launch("Gate"); err != nil {
			t.Error(err)
		}
		return
	}
	t.Error("the README has no conversation")
}
