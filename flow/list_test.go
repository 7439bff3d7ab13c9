package flow_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/stagecraft/stagecraft/flow"
)

func ExampleList() {
	bag := flow.List(flow.TypeText, flow.Text("herb"))
	fuller := bag.Append(flow.Text("key"))
	fmt.Println(bag, fuller, fuller.Len(), fuller.Index(1), fuller.Type())
	// Output: [herb] [herb, key] 2 key list of text
}

func TestListsHoldTheirItemsAndCompareByThem(t *testing.T) {
	small := rapid.SampledFrom([]float64{0, 1, -2.5, math.MaxFloat64})
	itemsOf := map[flow.Type]*rapid.Generator[flow.Value]{
		flow.TypeBool:     rapid.Map(rapid.Bool(), flow.Bool),
		flow.TypeInt:      rapid.Map(rapid.Int64Range(-1, 1), flow.Int),
		flow.TypeFloat:    rapid.Map(small, flow.Float),
		flow.TypeDuration: rapid.Map(small, flow.Seconds),
		flow.TypeText:     rapid.Map(rapid.SampledFrom([]string{"", "a", "aa", "\x00", "é"}), flow.Text),
		flow.TypeVec:      rapid.Map(small, func(f float64) flow.Value { return flow.Vector(flow.Vec{X: 1, Y: f}) }),
		flow.TypeEntity:   rapid.Map(rapid.SampledFrom([]flow.EntityID{0, 7}), flow.Ref),
	}
	for typ, item := range itemsOf {
		rapid.Check(t, func(t *rapid.T) {
			a, b := rapid.SliceOfN(item, 0, 3).Draw(t, "a"), rapid.SliceOfN(item, 0, 3).Draw(t, "b")
			list := flow.List(typ, a...)
			if got := slices.Collect(list.Items()); !slices.Equal(got, a) || list.Type() != flow.ListOf(typ) {
				t.Fatalf("a list of %v holds %v, and is %s", a, got, list.Type())
			}
			if (list == flow.List(typ, b...)) != slices.Equal(a, b) {
				t.Fatalf("== is wrong for %v and %v", a, b)
			}
			if got := list.Append(b...); got != flow.List(typ, slices.Concat(a, b)...) {
				t.Fatalf("appending %v to %v gives %v", b, a, got)
			}
		})
	}
}

func TestReadingAListAllocatesNothing(t *testing.T) {
	list, length := flow.List(flow.TypeText, flow.Text("herb"), flow.Text("key")), 0
	allocations := testing.AllocsPerRun(10, func() {
		length = 0
		for item := range list.Items() {
			length += len(item.Text())
		}
	})
	if allocations != 0 || length != 7 {
		t.Errorf("%v allocations, and %d bytes of text", allocations, length)
	}
}

func TestConvert(t *testing.T) {
	item := flow.Enum{Name: "Item", Members: []string{"herb", "key"}}.Type()
	herbs := flow.List(item, flow.Text("herb"))
	for _, c := range []struct {
		from flow.Value
		to   flow.Type
		want flow.Value
	}{
		{flow.Int(2), flow.TypeFloat, flow.Float(2)},
		{flow.Float(2), flow.TypeInt, flow.Value{}},
		{flow.Text("key"), item, flow.Text("key")},
		{flow.Text("axe"), item, flow.Value{}},
		{herbs, flow.ListOf(item), herbs},
		{herbs.Append(flow.Text("axe")), flow.ListOf(item), flow.Value{}},
		{herbs, item, flow.Value{}},
		{flow.List(flow.TypeInt, flow.Int(1)), flow.ListOf(flow.TypeFloat), flow.List(flow.TypeFloat, flow.Float(1))},
		{flow.List(flow.TypeInt), flow.ListOf(flow.TypeVec), flow.List(flow.TypeVec)},
	} {
		if got, ok := c.to.Convert(c.from); got != c.want || ok != c.want.IsSet() {
			t.Errorf("%v as %s is %v, %v; want %v", c.from, c.to, got, ok, c.want)
		}
	}
}

func TestTypesReadBackFromTheirNames(t *testing.T) {
	for _, name := range []string{"int", "duration", "list of vec", "Item", "list of Item"} {
		typ := flow.ParseType(name)
		if typ.String() != name || typ.Zero().Type() != typ.Plain() {
			t.Errorf("%s reads as %s, whose zero is %s", name, typ, typ.Zero().Type())
		}
	}
}
