// Generate paints the demo's pictures and synthesises its sounds. Run it with go generate ./assets.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	made, err := files()
	if err != nil {
		log.Fatal(err)
	}
	for name, data := range made {
		if err := os.WriteFile(filepath.FromSlash(name), data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// files returns each file's content by its path below assets.
func files() (map[string][]byte, error) {
	made := map[string][]byte{}
	sheet, index := pack(slices.Concat(cast(), props(), seascape()))
	for name, picture := range map[string]image.Image{"sprites": sheet, "hall": hall().NRGBA, "moonlight": moonlight().NRGBA} {
		var file bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, picture); err != nil {
			return nil, err
		}
		made["art/"+name+".png"] = file.Bytes()
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(index)) {
		entry, err := json.Marshal(index[name])
		if err != nil {
			return nil, err
		}
		lines = append(lines, fmt.Sprintf("%q: %s", name, entry))
	}
	made["art/sprites.json"] = []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n")
	for name, wav := range sounds() {
		made["sound/"+name+".wav"] = wav
	}
	return made, nil
}
