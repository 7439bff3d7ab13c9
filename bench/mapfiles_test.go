package bench

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing/fstest"
)

// generatedObject is one object of a generated map. Each has three properties, one a reference to the next object.
type generatedObject struct {
	id, next, x, y, size, gold int
	class                      string
	polygon                    bool
}

// generatedMaps returns the same objects as map.tmx, map.tmj and map.ldtk, laid out as the editors save them.
func generatedMaps(count int) fstest.MapFS {
	random := rand.New(rand.NewPCG(1, 2))
	var tmx, tmj, ldtk []string
	for i := range count {
		o := generatedObject{
			id: i + 1, next: (i+1)%count + 1, x: random.IntN(20_000), y: random.IntN(20_000), size: 8 + random.IntN(56), gold: random.IntN(100),
			class: []string{"Zone", "Wall", "Chest", "Bush"}[i%4], polygon: i%5 == 0,
		}
		tmx, tmj, ldtk = append(tmx, o.tmx()), append(tmj, o.tmj()), append(ldtk, o.ldtk())
	}
	return fstest.MapFS{
		"map.tmx": {Data: []byte(`<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
 <objectgroup id="1" name="things">` + strings.Join(tmx, "") + "\n </objectgroup>\n</map>\n")},
		"map.tmj": {Data: []byte(`{"orientation": "orthogonal", "layers": [{"type": "objectgroup", "name": "things", "objects": [` +
			strings.Join(tmj, ",") + "]}]}")},
		"map.ldtk": {Data: []byte(`{"jsonVersion": "1.5.3", "defaultLevelBgColor": "#000000", "defs": {}, "levels": [{"identifier": "Map", "__bgColor": "#000000",
			"layerInstances": [{"__identifier": "things", "__type": "Entities", "__gridSize": 16, "entityInstances": [` + strings.Join(ldtk, ",") + "]}]}]}")},
	}
}

func (o generatedObject) tmx() string {
	polygon := ""
	if o.polygon {
		polygon = fmt.Sprintf("\n   <polygon points=\"0,0 %[1]d,0 %[1]d,%[1]d 4.5,3 0,%[1]d\"/>", o.size)
	}
	return fmt.Sprintf(`
  <object id="%d" name="thing%[1]d" type="%s" x="%d.25" y="%d" width="%d" height="%[5]d">
   <properties>
    <property name="gold" type="int" value="%d"/>
    <property name="next" type="object" value="%d"/>
    <property name="tags" value="Thing"/>
   </properties>%s
  </object>`, o.id, o.class, o.x, o.y, o.size, o.gold, o.next, polygon)
}

func (o generatedObject) tmj() string {
	polygon := ""
	if o.polygon {
		polygon = fmt.Sprintf(`"polygon":[{"x":0, "y":0}, {"x":%[1]d, "y":0}, {"x":%[1]d, "y":%[1]d}, {"x":4.5, "y":3}, {"x":0, "y":%[1]d}],`, o.size)
	}
	return fmt.Sprintf(`
        {"id":%d, "name":"thing%[1]d", "type":"%s", "x":%d.25, "y":%d, "width":%d, "height":%[5]d, "rotation":0, "visible":true, %[8]s
         "properties":[
                {"name":"gold", "type":"int", "value":%[6]d},
                {"name":"next", "type":"object", "value":%d},
                {"name":"tags", "type":"string", "value":"Thing"}]}`, o.id, o.class, o.x, o.y, o.size, o.gold, o.next, polygon)
}

func (o generatedObject) ldtk() string {
	return fmt.Sprintf(`
		{"__identifier": "%[2]s", "__grid": [0,0], "__pivot": [0.5,1], "__tags": ["Thing"], "__tile": null, "__smartColor": "#8A5B38",
		"iid": "%08[1]x-66b0-11ec-b121-273dce4c0a94", "width": %[5]d, "height": %[5]d, "defUid": 8, "px": [%[3]d,%[4]d], "fieldInstances": [
			{ "__identifier": "name", "__type": "String", "__value": "thing%[1]d", "__tile": null, "defUid": 1, "realEditorValues": [{ "id": "V_String", "params": ["thing%[1]d"] }] },
			{ "__identifier": "gold", "__type": "Int", "__value": %[6]d, "__tile": null, "defUid": 2, "realEditorValues": [{ "id": "V_Int", "params": [%[6]d] }] },
			{ "__identifier": "next", "__type": "EntityRef", "__value": { "entityIid": "%08[7]x-66b0-11ec-b121-273dce4c0a94" }, "__tile": null, "defUid": 3, "realEditorValues": [] }
		]}`, o.id, o.class, o.x, o.y, o.size, o.gold, o.next)
}
