package level_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
)

func v(x, y float64) flow.Vec { return flow.Vec{X: x, Y: y} }

func TestShapes(t *testing.T) {
	for _, c := range []struct {
		object string
		kind   flow.ObjectKind
		at     flow.Vec
		shape  flow.Shape
		bounds [4]float64
	}{
		{`width="40" height="20">`, "rectangle", v(120, 60), flow.Shape{Box: v(40, 20)}, [4]float64{100, 50, 140, 70}},
		{`width="40" height="20" rotation="90">`, "rectangle", v(90, 70), flow.Shape{Box: v(40, 20)}, [4]float64{80, 50, 100, 90}},
		{`width="40" height="20" rotation="-90">`, "rectangle", v(110, 30), flow.Shape{Box: v(40, 20)}, [4]float64{100, 10, 120, 50}},
		{`width="10" height="10" rotation="45">`, "rectangle", v(100, 57.071), flow.Shape{Box: v(10, 10)}, [4]float64{92.929, 50, 107.071, 64.142}},
		{`>`, "rectangle", v(100, 50), flow.Shape{}, [4]float64{100, 50, 100, 50}},
		{`height="20">`, "rectangle", v(100, 60), flow.Shape{Segment: []flow.Vec{v(0, -10), v(0, 10)}}, [4]float64{100, 50, 100, 70}},
		{`width="9" height="9"><point/>`, "point", v(100, 50), flow.Shape{}, [4]float64{100, 50, 100, 50}},
		{`width="20" height="20" rotation="45"><ellipse/>`, "ellipse", v(100, 64.142), flow.Shape{Circle: 10}, [4]float64{90, 54.142, 110, 74.142}},
		{`width="20" height="20"><capsule/>`, "capsule", v(110, 60), flow.Shape{Circle: 10}, [4]float64{100, 50, 120, 70}},
		{`width="60" height="20"><capsule/>`, "capsule", v(130, 60), flow.Shape{Segment: []flow.Vec{v(-20, 0), v(20, 0)}, Radius: 10}, [4]float64{100, 50, 160, 70}},
		{`width="20" height="60" rotation="180"><capsule/>`, "capsule", v(90, 20), flow.Shape{Segment: []flow.Vec{v(0, -20), v(0, 20)}, Radius: 10}, [4]float64{80, -10, 100, 50}},
		{
			`><polygon points="0,0 20,0 20,0 20,20 10,5 0,20 0,0"/>`, "polygon", v(110, 60),
			flow.Shape{Polygon: []flow.Vec{v(-10, -10), v(10, -10), v(10, 10), v(0, -5), v(-10, 10)}}, [4]float64{100, 50, 120, 70},
		},
		{`><polygon points="0,0 20,0"/>`, "polygon", v(110, 50), flow.Shape{Segment: []flow.Vec{v(-10, 0), v(10, 0)}}, [4]float64{100, 50, 120, 50}},
		{
			`rotation="90"><polyline points="0,0 20,0 20,-10"/>`, "polyline", v(105, 60),
			flow.Shape{Segment: []flow.Vec{v(-10, 5), v(10, 5), v(10, -5)}}, [4]float64{100, 50, 110, 70},
		},
		{`width="40" height="20"><text>Hi</text>`, "text", v(120, 60), flow.Shape{Box: v(40, 20)}, [4]float64{100, 50, 140, 70}},
	} {
		o := objects(t, files("m.tmx", tmx(`<object id="1" x="100" y="50" `+c.object+`</object>`)), "m.tmx")[0]
		equal(t, c.object, []any{o.Kind, o.At, o.Shape, bounds(o)}, []any{c.kind, c.at, c.shape, c.bounds})
	}
}

func TestTileObjects(t *testing.T) {
	const stretched = `gid="11" width="32" height="96"`
	for _, c := range []struct {
		tileset, object string
		bounds          [4]float64
	}{
		{`>`, `gid="11"`, [4]float64{100, 68, 116, 100}},
		{`>`, stretched, [4]float64{100, 4, 132, 100}},
		{`>`, stretched + ` rotation="90"`, [4]float64{100, 100, 196, 132}},
		{`>`, `gid="3758096395"`, [4]float64{100, 68, 116, 100}},
		{`objectalignment="center">`, stretched, [4]float64{84, 52, 116, 148}},
		{`objectalignment="topright">`, stretched, [4]float64{68, 100, 100, 196}},
		{`objectalignment="bottom">`, stretched, [4]float64{84, 4, 116, 100}},
		{`><tileoffset x="1" y="-2"/>`, stretched, [4]float64{102, -2, 134, 94}},
		{`><tile id="1"><image width="5" height="7"/></tile>`, `gid="11"`, [4]float64{100, 93, 105, 100}},
		{`><tile id="1" width="2" height="3"><image width="5" height="7"/></tile>`, `gid="11"`, [4]float64{100, 97, 102, 100}},
	} {
		o := objects(t, files("m.tmx", `<map><tileset firstgid="1" source="unused.tsx"/><tileset firstgid="10" tilewidth="16" tileheight="32" `+c.tileset+
			`</tileset><objectgroup><object id="1" x="100" y="100" `+c.object+`/></objectgroup></map>`), "m.tmx")[0]
		equal(t, c.tileset+c.object, []any{o.Kind, o.Tile, bounds(o)}, []any{flow.ObjectTile, 1, c.bounds})
	}
}

// The bounds are worked out apart from the shape, so each checks the other.
func TestShapeFillsItsBounds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 400 {
		inner := []string{"", "<ellipse/>", "<capsule/>", `<polygon points="3,4 90,-20 30,10 60,70"/>`}[i%4]
		o := objects(t, files("m.tmx", tmx(fmt.Sprintf(`<object id="1" x="7" y="9" width="%v" height="%v" rotation="%v">%s</object>`,
			math.Pow(1600, random.Float64()), math.Pow(1600, random.Float64()), 1440*random.Float64()-720, inner))), "m.tmx")[0]
		points, half, radius := slices.Concat(o.Shape.Polygon, o.Shape.Segment), v(o.Shape.Box.X/2, o.Shape.Box.Y/2), o.Shape.Circle+o.Shape.Radius
		if len(points) == 0 {
			points = []flow.Vec{half, v(-half.X, half.Y), v(half.X, -half.Y), v(-half.X, -half.Y)}
		}
		got := [4]float64{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
		sin, cos := math.Sincos(o.Rotation * math.Pi / 180)
		for _, p := range points {
			x, y := o.At.X+p.X*cos-p.Y*sin, o.At.Y+p.X*sin+p.Y*cos
			got = [4]float64{min(got[0], x-radius), min(got[1], y-radius), max(got[2], x+radius), max(got[3], y+radius)}
		}
		tolerance := 1e-5
		if o.Kind == flow.ObjectEllipse {
			tolerance = 0.25
		}
		for i, want := range bounds(o) {
			if math.Abs(got[i]-want) > tolerance {
				t.Fatalf("the shape fills %v, the bounds are %v", got, bounds(o))
			}
		}
	}
}
