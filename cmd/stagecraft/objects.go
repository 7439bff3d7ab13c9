package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"text/tabwriter"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

type objectsCommand struct {
	Map   string `arg:"" help:"A Tiled map or world (.tmx, .tmj, .world), or an LDtk project (.ldtk)."`
	Level string `help:"List only this level of an LDtk project, or this map of a world."`
	JSON  bool   `help:"Print one JSON array of the objects."`
}

// listedObject is an object as --json prints it.
type listedObject struct {
	ID       string          `json:"id"`
	Name     string          `json:"name"`
	Class    string          `json:"class"`
	Level    string          `json:"level,omitempty"`
	Layer    string          `json:"layer"`
	Shape    flow.ObjectKind `json:"shape"`
	Bounds   [4]float64      `json:"bounds"`
	At       [2]float64      `json:"at"`
	Rotation float64         `json:"rotation"`
	// Properties holds what encoding/json prints as the matching JSON type.
	Properties map[string]any `json:"properties,omitempty"`
}

func (c *objectsCommand) Run(out io.Writer) error {
	objects, problems := level.Objects(level.Disk{}, filepath.ToSlash(c.Map), c.Level)
	if problems.Err() != nil {
		if err := printDiagnostics(os.Stderr, problems); err != nil {
			return err
		}
		return errReported
	}
	list := make([]listedObject, len(objects))
	for i, o := range objects {
		list[i] = listedObject{
			ID: o.ID, Name: o.Name, Class: o.Class, Level: o.Level, Layer: o.Layer, Shape: o.Kind,
			Bounds: [4]float64{o.Min.X, o.Min.Y, o.Max.X, o.Max.Y}, At: [2]float64{o.At.X, o.At.Y}, Rotation: o.Rotation,
			Properties: listedMembers(o.Properties),
		}
	}
	if c.JSON {
		return printIndented(out, list)
	}
	return printObjects(out, list)
}

func printObjects(out io.Writer, list []listedObject) error {
	buffered := bufio.NewWriter(out) // a table writes each cell by itself
	table := tabwriter.NewWriter(buffered, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tLAYER\tNAME\tCLASS\tSHAPE\tBOUNDS")
	for _, o := range list {
		if o.Level != "" {
			o.Layer = o.Level + "/" + o.Layer
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%.10g\n", cell(o.ID), cell(o.Layer), cell(o.Name), cell(o.Class), o.Shape, o.Bounds)
	}
	return errors.Join(table.Flush(), buffered.Flush())
}

// cell keeps a name on its line and in its column.
func cell(text string) string {
	if quoted := strconv.Quote(text); text == "" || len(quoted) != len(text)+2 {
		return quoted
	}
	return text
}

func listedMembers(properties flow.Properties) map[string]any {
	members := make(map[string]any, len(properties))
	for _, p := range properties {
		members[p.Name] = listedValue(p)
	}
	return members
}

func listedValue(p flow.Property) any {
	switch v := p.Value; {
	case p.List:
		items := make([]any, len(p.Items))
		for i, item := range p.Items {
			items[i] = listedValue(item)
		}
		return items
	case p.Type == flow.TypeNone:
		return listedMembers(p.Items)
	case v.Type() == flow.TypeNone:
		return nil
	case p.Type == flow.TypeEntity:
		return map[string]string{"object": v.Text()}
	case p.Type == flow.TypeBool:
		return v.Bool()
	case p.Type == flow.TypeInt:
		return v.Int()
	case p.Type == flow.TypeFloat:
		return v.Float()
	case p.Type == flow.TypeVec:
		return [2]float64{v.Vec().X, v.Vec().Y}
	default:
		return v.Text()
	}
}
