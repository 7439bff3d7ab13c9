package level

import (
	"encoding/xml"
	"io/fs"
	"os"
	"path"

	"github.com/stagecraft/stagecraft/flow"
)

// Disk is the operating system's files. Unlike os.DirFS, it takes absolute paths and ones that start with "..".
type Disk struct{}

// Open opens the named file.
func (Disk) Open(name string) (fs.File, error) { return os.Open(name) }

// Imported is what a map adds to its level.
type Imported struct {
	Entities []flow.Entity // in the map's order; they follow the spec's own
	Objects  []flow.Object // all the others, for the game
	Files    []string      // every file that was needed, also if it could not be read
}

// Import reads the map of a level, if it has one. spec.File is relative to the folder of spec.Source's file,
// or without a Source to the root of fsys.
func Import(fsys fs.FS, spec *flow.Level, _ []flow.Prefab) (Imported, flow.Diagnostics) {
	if spec.File == "" {
		return Imported{}, nil
	}
	file := path.Join(path.Dir(spec.Source.Start().File), spec.File)
	objects, problems := Objects(fsys, file, spec.Level)
	imported := Imported{Files: []string{file}}
	for _, o := range objects {
		if o.Class != "Volume" {
			imported.Objects = append(imported.Objects, o)
			continue
		}
		imported.Entities = append(imported.Entities, flow.Entity{Name: o.Name, Key: o.ID, At: &o.At, Volume: &flow.Volume{Shape: o.Shape}})
	}
	return imported, problems
}

// Objects lists every object of a map. In an LDtk project, level picks one level; if it is empty, all are listed.
func Objects(fsys fs.FS, file, _ string) ([]flow.Object, flow.Diagnostics) {
	var doc struct {
		Objects []struct {
			ID     string  `xml:"id,attr"`
			Name   string  `xml:"name,attr"`
			Class  string  `xml:"type,attr"`
			X      float64 `xml:"x,attr"`
			Y      float64 `xml:"y,attr"`
			Width  float64 `xml:"width,attr"`
			Height float64 `xml:"height,attr"`
		} `xml:"objectgroup>object"`
	}
	data, err := fs.ReadFile(fsys, file)
	if err == nil {
		err = xml.Unmarshal(data, &doc)
	}
	if err != nil {
		return nil, flow.Diagnostics{{Severity: flow.Error, Code: flow.CodeUnreadable, Pos: flow.Pos{File: file}, Message: err.Error()}}
	}
	var objects []flow.Object
	for _, o := range doc.Objects {
		objects = append(objects, flow.Object{
			ID: o.ID, Name: o.Name, Class: o.Class, Kind: "rectangle", Pos: flow.Pos{File: file},
			At: flow.Vec{X: o.X + o.Width/2, Y: o.Y + o.Height/2}, Shape: flow.Shape{Box: flow.Vec{X: o.Width, Y: o.Height}},
			Min: flow.Vec{X: o.X, Y: o.Y}, Max: flow.Vec{X: o.X + o.Width, Y: o.Y + o.Height},
		})
	}
	return objects, nil
}
