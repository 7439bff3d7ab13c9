package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/level"
)

// The tile 1 is plain, and the tile 2 is solid in its lower half.
const (
	tilesXML = `<tileset firstgid="1" tilewidth="16" tileheight="16">
		<tile id="1"><objectgroup><object x="0" y="8" width="16" height="8"/><object x="3" y="3"><point/></object></objectgroup></tile></tileset>`
	tilesJSON = `"tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16,
		"tiles": [{"id": 1, "objectgroup": {"objects": [{"x": 0, "y": 8, "width": 16, "height": 8}]}}]}]`
)

func tileMap(attributes, layers string) string {
	return `<map width="4" height="3" tilewidth="16" tileheight="16" ` + attributes + `>` + tilesXML + layers + `</map>`
}

func walls(data string) string {
	return `<layer name="Walls" width="4" height="3">` + data + `</layer>`
}

func csv(gids []uint32) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(gids), "[]"), " ", ",")
}

func packed(gids []uint32, compression string) string {
	var out bytes.Buffer
	raw, _ := binary.Append(nil, binary.LittleEndian, gids)
	var w io.WriteCloser
	switch compression {
	case "":
		return base64.StdEncoding.EncodeToString(raw)
	case "gzip":
		w = gzip.NewWriter(&out)
	case "zlib":
		w = zlib.NewWriter(&out)
	default:
		w, _ = zstd.NewWriter(&out)
	}
	_, _ = w.Write(raw)
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(out.Bytes())
}

func solidsOf(t *testing.T, content string, layers ...string) (boxes [][4]float64, l flow.Level) {
	t.Helper()
	l = importLevel(t, files("m", content), flow.Level{Name: "l", File: "m", Solid: layers, Bounds: &flow.Bounds{Map: true}})
	for _, e := range l.Entities {
		equal(t, "the body", e.Body.Kind, flow.Static)
		boxes = append(boxes, bounds(*e.Object))
	}
	return boxes, l
}

func TestEveryEncodingGivesTheSameSolids(t *testing.T) {
	const upsideDown = 2 | 1<<30
	gids := []uint32{1, 1, 0, upsideDown, 1, 1, 0, 0, 0, 2, 2, 2}
	var elements string
	for _, gid := range gids {
		elements += strings.Replace(fmt.Sprintf(`<tile gid="%d"/>`, gid), ` gid="0"`, "", 1)
	}
	jsonMap := func(layer string) string {
		return `{"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, ` + tilesJSON +
			`, "layers": [{"type": "tilelayer", "name": "Walls", "width": 4, "height": 3, ` + layer + `}]}`
	}
	const chunk = `<chunk x="0" y="0" width="4" height="3">`
	saved := []string{
		tileMap("", walls(`<data encoding="csv">`+"\n"+csv(gids)+"\n</data>")),
		tileMap("", walls(`<data>`+elements+`</data>`)),
		tileMap(`infinite="1"`, walls(`<data>`+chunk+elements+`</chunk></data>`)),
		jsonMap(`"data": [` + csv(gids) + `]`),
		jsonMap(`"chunks": [{"x": 0, "y": 0, "width": 4, "height": 3, "data": [` + csv(gids) + `]}]`),
	}
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		text, how := packed(gids, compression), `encoding="base64" compression="`+compression+`"`
		howInJSON := `"encoding": "base64", "compression": "` + compression + `", `
		escaped := strings.ReplaceAll(text, "/", `\/`)
		saved = append(saved,
			tileMap("", walls("<data "+how+">\n   "+text+"\n  </data>")),
			tileMap(`infinite="1"`, walls("<data "+how+">"+chunk+text+"</chunk></data>")),
			jsonMap(howInJSON+`"data": "`+escaped+`"`),
			jsonMap(howInJSON+`"chunks": [{"x": 0, "y": 0, "width": 4, "height": 3, "data": "`+escaped+`"}]`))
	}
	for _, content := range saved {
		got, l := solidsOf(t, content, "Walls")
		equal(t, content, got, [][4]float64{{0, 0, 32, 32}, {16, 40, 64, 48}, {48, 0, 64, 8}})
		equal(t, "the bounds", l.Bounds.Max, v(64, 48))
	}
}

func TestChunksAndGroupsOfAnInfiniteMap(t *testing.T) {
	got, l := solidsOf(t, tileMap(`infinite="1"`, `<group name="Rock" offsetx="100"><layer name="Deep">
		<properties><property name="tags" value="Wall"/><property name="friction" value="0.5"/><property name="note" value="x"/></properties>
		<data encoding="csv"><chunk x="0" y="-2" width="2" height="2">1,0,1,0</chunk><chunk x="-2" y="-2" width="2" height="2">0,1,0,1</chunk></data>
		</layer></group><layer name="Grass"><data encoding="csv"><chunk x="0" y="4" width="2" height="1">1,0</chunk></data></layer>
		<layer name="Empty"><data encoding="csv"/></layer>`), "Rock", "Empty")
	equal(t, "solids", got, [][4]float64{{84, -32, 116, 0}})
	e := l.Entities[0]
	equal(t, "the solid", []any{e.Key, e.Tags, e.Body.Friction, len(e.Variables), len(l.Objects)}, []any{"Deep(0,-16)", []string{"Wall"}, 0.5, 0, 0})
	equal(t, "the bounds", *l.Bounds, flow.Bounds{Map: true, Min: v(0, -32), Max: v(116, 80)})
}

func TestAFullLayerIsFewSolidsOnEveryGrid(t *testing.T) {
	full := walls(`<data encoding="csv">` + strings.Repeat("1,", 11) + `1</data>`)
	for attributes, want := range map[string]int{
		``: 1, `orientation="isometric"`: 1, `orientation="oblique" skewx="5" skewy="-3"`: 1,
		`orientation="staggered"`: 5, `orientation="hexagonal" hexsidelength="8"`: 3,
	} {
		got, _ := solidsOf(t, tileMap(attributes, full), "Walls")
		equal(t, attributes, len(got), want)
	}
}

func TestMergedSolidsCoverJustTheirCells(t *testing.T) {
	const size = 20
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 20 {
		gids := make([]uint32, size*size)
		for i := range gids {
			gids[i] = uint32(min(r.IntN(2+round/4), 1))
		}
		_, l := solidsOf(t, tileMap("", fmt.Sprintf(`<layer name="W" width="%d" height="%[1]d"><data encoding="csv">%s</data></layer>`, size, csv(gids))), "W")
		for i, gid := range gids {
			count := uint32(0)
			for _, e := range l.Entities {
				if covers(e, v(float64(i%size*16+8), float64(i/size*16+8))) {
					count++
				}
			}
			if count != gid {
				t.Fatalf("round %d: %d solids cover the cell %d, which holds %d", round, count, i, gid)
			}
		}
	}
}

func intGrid(cells string) string {
	return `{"jsonVersion": "1", "defs": {"layers": [{"uid": 7, "intGridValues": [{"identifier": "rock"}, {"identifier": "ladder"}]}]},
	"levels": [{"pxWid": 24, "pxHei": 16, "layerInstances": [{"__identifier": "Things", "__type": "Entities"},
	{"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 7, "__cWid": 3, "__cHei": 2, "__gridSize": 8, "__pxTotalOffsetX": 1, ` + cells + `}]}]}`
}

func TestIntGrids(t *testing.T) {
	for _, cells := range []string{
		`"intGridCsv": [1, 2, 0, 1, 2, 0]`,
		`"intGrid": [{"coordId": 0, "v": 0}, {"coordId": 1, "v": 1}, {"coordId": 3, "v": 0}, {"coordId": 4, "v": 1}]`,
	} {
		for layer, want := range map[string][4]float64{"Walls": {1, 0, 17, 16}, "Walls/rock": {1, 0, 9, 16}, "Walls/2": {9, 0, 17, 16}} {
			got, l := solidsOf(t, intGrid(cells), layer)
			equal(t, layer, got, [][4]float64{want})
			equal(t, "the bounds", l.Bounds.Max, v(24, 16))
		}
	}
}

func TestSolidProblems(t *testing.T) {
	for _, c := range []struct{ content, layer, want string }{
		{tileMap("", walls("")), "walls", `error unknown-name: "m" has no tile layer or IntGrid layer "walls"; did you mean "Walls"?`},
		{tileMap("", `<objectgroup name="Things"/>`), "Things", `error type-mismatch: the layer "Things" is no tile layer`},
		{intGrid(`"intGridCsv": []`), "Things", `error type-mismatch: the layer "Things" is no tile layer`},
		{intGrid(`"intGridCsv": [1]`), "Walls", `error syntax: expected a whole number for each of the layer's 6 cells`},
		{tileMap("", walls(`<data encoding="csv">1,1</data>`)), "Walls", `error syntax: the tiles of the layer "Walls" cannot be read: they do not number 4 by 3`},
		{tileMap("", walls(`<data encoding="csv">1,x</data>`)), "Walls", `"x" is no tile id`},
		{tileMap("", walls(`<data encoding="base64" compression="lzma">AAAA</data>`)), "Walls", `the compression "lzma" is not supported`},
		{tileMap("", walls(`<data encoding="base64" compression="zlib">AAAA</data>`)), "Walls", `cannot be read: zlib`},
		{tileMap("", walls(`<data encoding="base64" compression="gzip">`+packed(make([]uint32, 1<<20), "gzip")+`</data>`)), "Walls", `they do not number 4 by 3`},
		{tileMap("", `<layer name="W" width="100000" height="100000"><data encoding="csv">1</data></layer>`), "W", `error too-large`},
		{tileMap("", `<layer name="W" width="1" height="1" parallaxx="2"><data encoding="csv">1</data></layer>`), "W", `error unsupported: parallax`},
	} {
		_, problems := level.Import(files("m", c.content), []flow.Level{{Name: "l", File: "m", Solid: []string{c.layer}}}, nil, nil)
		if len(problems) != 1 || !strings.Contains(problems[0].String(), c.want) {
			t.Errorf("got %v, want %s", problems, c.want)
		}
	}
}
