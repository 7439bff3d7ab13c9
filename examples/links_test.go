package examples_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestAGameLinksOnlyTheLibrariesThatItUses(t *testing.T) {
	const arche, ark, donburi, cp = "mlange-42/arche/", "mlange-42/ark/", "yohamta/donburi", "jakecoffman/cp"
	for packages, linked := range map[string]string{
		"./minimal": arche + cp,
		"./ark":     ark + cp,
		"./donburi": donburi,
		"./plain":   "",
		"../stage ../plugin/view ../plugin/inspector ../plugin/trace": "",
	} {
		listed, err := exec.Command("go", append([]string{"list", "-deps"}, strings.Fields(packages)...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, library := range []string{arche, ark, donburi, cp} {
			if got := strings.Contains(string(listed), library); got != strings.Contains(linked, library) {
				t.Errorf("%s links %s: %v", packages, library, got)
			}
		}
	}
}
