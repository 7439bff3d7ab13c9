package main

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"io/fs"
	"path"
	"reflect"
	"testing"

	"github.com/stagecraft/stagecraft/assets"
)

func TestTheCheckedInFilesAreWhatItMakes(t *testing.T) {
	made, err := files()
	if err != nil {
		t.Fatal(err)
	}
	for _, pattern := range []string{"art/*", "sound/*"} {
		names, _ := fs.Glob(assets.FS, pattern)
		for _, name := range names {
			if made[name] == nil {
				t.Errorf("%s has no source", name)
			}
		}
	}
	for name, want := range made {
		if got, err := assets.FS.ReadFile(name); err != nil || !alike(name, got, want) {
			t.Errorf("%s is missing or out of date: run go generate ./assets", name)
		}
	}
}

// alike allows for what differs between builds: how a PNG is compressed, and the last bit of a sine.
func alike(name string, a, b []byte) bool {
	switch path.Ext(name) {
	case ".png":
		first, err := png.Decode(bytes.NewReader(a))
		second, _ := png.Decode(bytes.NewReader(b))
		return err == nil && reflect.DeepEqual(first, second)
	case ".wav":
		for i := 0; i+1 < min(len(a), len(b)); i += 2 {
			if gap := int16(binary.LittleEndian.Uint16(a[i:]) - binary.LittleEndian.Uint16(b[i:])); gap < -1 || gap > 1 {
				return false
			}
		}
		return len(a) == len(b)
	}
	return bytes.Equal(bytes.ReplaceAll(a, []byte("\r"), nil), b)
}
