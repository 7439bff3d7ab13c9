package level

import (
	"cmp"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/suggest"
)

// worldMap is one map of a Tiled world. The zero worldMap stands for a map that is read by itself.
type worldMap struct {
	name  string // its path from the world's folder, without the extension
	scope string // see origin
	file  *node  // what names its file
	at    flow.Vec
}

// readWorld reads the maps of a .world file, each at its place: the one that the level picks, or else all.
func (d *document) readWorld(l *listing) {
	placed := d.worldMaps()
	if len(placed) > maxWorldMaps {
		l.refuse(d.reader, d.pos(d.root), "a world may have at most %d maps", maxWorldMaps)
		return
	}
	if l.spec.Level != "" {
		placed = d.pickMap(placed, l.spec)
	}
	uses := map[string]int{}
	for _, entry := range placed {
		if l.spec.Level == "" {
			entry.scope = numbered(entry.name, uses[entry.name]) + ":"
			uses[entry.name]++
		}
		switch from := d.follow(entry.file); {
		case from == nil || l.full():
		case from.isTiledMap():
			from.readTiled(l, entry, add(l.spec.Offset, entry.at))
		default:
			d.fail(flow.CodeUnsupported, d.pos(entry.file), "%q is no Tiled map", from.file)
		}
	}
}

// worldMaps returns the maps that a world lists, and then those that its patterns find.
func (d *document) worldMaps() (placed []worldMap) {
	for n := range d.items(d.root.get("maps")) {
		if file := d.need(n, "fileName"); file != nil {
			placed = append(placed, worldMap{name: mapName(file.text), file: file, at: d.vec(n, "x", "y")})
		}
	}
	for pattern := range d.items(d.root.get("patterns")) {
		if len(placed) <= maxWorldMaps {
			placed = append(placed, d.matchingMaps(pattern)...)
		}
	}
	return placed
}

// matchingMaps returns the files beside the world whose names match a pattern, which captures their column and row.
func (d *document) matchingMaps(pattern *node) (placed []worldMap) {
	source := d.need(pattern, "regexp")
	if source == nil {
		return nil
	}
	expression, err := regexp.Compile(source.text)
	if err != nil || expression.NumSubexp() != 2 {
		d.mismatch(source, "a regular expression with two groups, for x and y")
		return nil
	}
	entries, err := fs.ReadDir(d.fsys, path.Dir(d.file))
	if err != nil {
		d.fail(flow.CodeUnreadable, d.pos(source), "cannot list the maps: %v", err)
	}
	multiplier := flow.Vec{X: 1, Y: 1}
	d.override(&multiplier.X, pattern.get("multiplierX"))
	d.override(&multiplier.Y, pattern.get("multiplierY"))
	for _, entry := range entries {
		match := expression.FindStringSubmatch(entry.Name())
		// A pattern seldom ends in $, so it also matches backups and exported pictures.
		isMap := slices.Contains([]string{".tmx", ".tmj", ".json", ".xml"}, strings.ToLower(path.Ext(entry.Name())))
		if match == nil || !isMap {
			continue
		}
		// Like Tiled, take what is no number for 0.
		column, _ := strconv.ParseInt(match[1], 10, 32)
		row, _ := strconv.ParseInt(match[2], 10, 32)
		placed = append(placed, worldMap{
			name: mapName(entry.Name()), file: &node{text: entry.Name(), offset: source.offset},
			at: add(multiply(flow.Vec{X: float64(column), Y: float64(row)}, multiplier), d.vec(pattern, "offsetX", "offsetY")),
		})
	}
	return placed
}

func mapName(file string) string {
	file = norm.NFC.String(resolve("", file))
	return strings.TrimSuffix(file, path.Ext(file))
}

// pickMap returns the map that a level names by its file, with or without the folder and the extension.
func (d *document) pickMap(placed []worldMap, spec *flow.Level) []worldMap {
	wanted := norm.NFC.String(resolve("", spec.Level))
	var names []string
	var byPath, byBase []worldMap
	for _, entry := range placed {
		names = append(names, entry.name)
		switch strings.TrimSuffix(wanted, path.Ext(entry.file.text)) {
		case entry.name:
			byPath = append(byPath, entry)
		case path.Base(entry.name):
			byBase = append(byBase, entry)
		}
	}
	switch count := cmp.Or(len(byPath), len(byBase)); {
	case count == 0:
		d.fail(flow.CodeUnknownName, levelPos(spec, d), "%q has no map %q%s", d.file, wanted, suggest.Hint(wanted, slices.Values(names)))
	case count > 1:
		d.fail(flow.CodeDuplicateName, levelPos(spec, d), "%q has %d maps called %q; give the path of one", d.file, count, wanted)
	default:
		return append(byPath, byBase...)[:1]
	}
	return nil
}
