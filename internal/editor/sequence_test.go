package editor_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
)

const scene = `entities:
  hero: {at: [0, 0]}
sequences:
  Scene:
    length: bow + 1s
    markers:
      reveal: 4s
      bow: reveal + 2s
    tracks:
      - camera:
          - {at: 500ms, zoom: 1} # wide
          - {at: reveal - 1s, zoom: 2}
          - {at: reveal, zoom: 3, ease: in_sine}
      - subtitles:
          - {at: 1s, for: 4s, text: Hello., id: hello}
          - {at: bow, text: Bye.}
      - sequences:
          - {at: 2s, play: Bow, speed: 2}
  Bow:
    length: 3s
`

// sceneEdit is an operation on the sequence Scene.
type sceneEdit func(s *editor.Sequence, d *edit.Document) error

// editedScene makes an edit, which must leave no error, and returns the text.
func editedScene(t *testing.T, text, name string, do sceneEdit) string {
	t.Helper()
	folder := t.TempDir()
	must(t, os.CopyFS(folder, fstest.MapFS{"scene.yaml": {Data: []byte(text)}}))
	session := editor.Open(editor.Disk{Path: folder}, compile.Game{})
	s := session.Sequence(name)
	result, err := session.Prepare(s.File, func(d *edit.Document) error { return do(s, d) })
	must(t, err)
	if _, added := session.Project.ErrorsAfter(result); len(added) > 0 {
		t.Errorf("%v in\n%s", added, result.Edits[0].Text())
	}
	return result.Edits[0].Text()
}

func setKey(id editor.TrackID, at float64, fields ...editor.KeyField) sceneEdit {
	return func(s *editor.Sequence, d *edit.Document) error {
		path, err := s.SetKey(d, id, at, fields...)
		if err == nil {
			_, err = d.Node(path.Key(fields[0].Name))
		}
		return err
	}
}

func TestEditsOfASequenceChangeOnlyWhatTheyMust(t *testing.T) {
	camera, position := editor.TrackID{Kind: "camera"}, editor.TrackID{Kind: "property", Property: "hero.position"}
	zoom := editor.KeyField{Name: "zoom", Value: edit.Number(5)}
	for name, c := range map[string]struct {
		do      sceneEdit
		changes []string // in pairs of old and new
	}{
		"set a key": {setKey(camera, 4, zoom), []string{"zoom: 3", "zoom: 5"}},
		"add a key in the order of time": {setKey(camera, 61.0/60, zoom), []string{
			"# wide\n", "# wide\n          - {at: 1.016s, zoom: 5}\n",
		}},
		"add a track, and a key after the end": {
			setKey(position, 8, editor.KeyField{Name: "value", Value: edit.Vec(flow.Vec{X: 1, Y: 2})}), []string{
				"bow + 1s", "bow + 2s", "  Bow:", "      - property: hero.position\n        keys:\n          - {at: 8s, value: [1, 2]}\n  Bow:",
			},
		},
		"move keys": {func(s *editor.Sequence, d *edit.Document) error { return s.MoveKeys(d, s.Tracks[0].Keys, 1) }, []string{
			"500ms", "1500ms", "reveal - 1s, zoom: 2", "reveal, zoom: 2", "at: reveal, zoom: 3", "at: reveal + 1s, zoom: 3",
		}},
		"trim a sub-sequence": {
			func(s *editor.Sequence, d *edit.Document) error {
				return s.ResizeClip(d, s.Tracks[2].Keys[0], 2.5, 3.5, 3.5)
			},
			[]string{"{at: 2s, play: Bow, speed: 2}", "{at: 2.5s, play: Bow, speed: 2, offset: 1s}"},
		},
		"insert time": {func(s *editor.Sequence, d *edit.Document) error { return s.InsertTime(d, 3.5, 2) }, []string{
			"reveal: 4s", "reveal: 6s", "reveal - 1s", "reveal - 3s", "for: 4s", "for: 6s",
		}},
		"remove time": {func(s *editor.Sequence, d *edit.Document) error { return s.RemoveTime(d, 2.5, 3.5) }, []string{
			"reveal: 4s", "reveal: 3s", "          - {at: reveal - 1s, zoom: 2}\n", "", "for: 4s", "for: 3s",
		}},
		"delete a marker": {func(s *editor.Sequence, d *edit.Document) error { return s.DeleteMarker(d, s.Markers[0]) }, []string{
			"      reveal: 4s\n", "", "reveal + 2s", "6s", "reveal - 1s", "3s", "at: reveal,", "at: 4s,",
		}},
		"delete all keys": {func(s *editor.Sequence, d *edit.Document) error { return s.DeleteKeys(d, s.Tracks[2].Keys) }, []string{
			"- sequences:\n          - {at: 2s, play: Bow, speed: 2}", "- sequences: []",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			if got, want := editedScene(t, scene, "Scene", c.do), strings.NewReplacer(c.changes...).Replace(scene); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestTheFirstTrackOfASequenceHasALineForEachKey(t *testing.T) {
	got := editedScene(t, "sequences:\n  New:\n    length: 3s\n", "New", setKey(editor.TrackID{Kind: "camera"}, 1, editor.KeyField{Name: "zoom", Value: edit.Number(2)}))
	if want := "sequences:\n  New:\n    length: 3s\n    tracks:\n      - camera:\n          - {at: 1s, zoom: 2}\n"; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestKeysArePastedIntoTracksOfAnyLayout(t *testing.T) {
	const copied = "- fade:\n    - {at: 5s, value: 1}\n    - at: 7s # out\n      value: 0\n"
	for _, tracks := range []string{
		"", "[]", "[{fade: []}]", "[{fade: {at: 2s, value: 0.5}}]", "[{fade: [{at: 2s, value: 0.5}, {at: 9s, value: 0.5}]}]",
		"[{fade: [{at: 0s, value: 0.5}]}]", "\n      - fade:\n          - at: 9s\n            value: 0.5", "\n      - camera: []\n      - fade:",
	} {
		text := editedScene(t, "sequences:\n  Scene:\n    length: 9s\n    tracks: "+tracks+"\n", "Scene", func(s *editor.Sequence, d *edit.Document) error {
			paths, err := s.PasteKeys(d, copied, 1, nil)
			must(t, err)
			for i, want := range []string{"1s", "3s"} {
				if at, err := d.Node(paths[i].Key("at")); err != nil || at.Text != want {
					t.Errorf("with the tracks %q, %v is not the key at %s in\n%s", tracks, paths[i], want, d.Edit().Text())
				}
			}
			return nil
		})
		if strings.Count(text, "fade") != 1 || strings.Count(text, "0.5") != strings.Count(tracks, "0.5") {
			t.Errorf("with the tracks %q, it gives\n%s", tracks, text)
		}
	}
}
