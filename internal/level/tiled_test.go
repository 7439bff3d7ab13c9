package level_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/stagecraft/stagecraft/flow"
)

const townXML = `<?xml version="1.0" encoding="UTF-8"?>
<!-- a comment -->
<map orientation="orthogonal" infinite="1">
 <tileset firstgid="1" source="..\shared art\props.tsx"/>
 <layer name="ground"><data encoding="csv"><chunk x="-16" y="0" width="1" height="1">1</chunk></data></layer>
 <group offsetx="100" offsety="10" visible="0"><group offsetx="20">
  <objectgroup name="things" offsetx="3" offsety="-1.5">
   <object id="1" name="café &amp; bar" class="Shop" x="-1" y="2" width="10" height="20">
    <properties>
     <property name="next" type="object" value="2"/>
     <property name="none" type="object" value="0"/>
     <property name="note">two
lines &lt;</property>
     <property name="stats" type="class" propertytype="Stats"><properties>
      <property name="data" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
      <property name="speed" type="float" value="1.5"/>
     </properties></property>
     <property name="keys" type="list"><item type="bool" value="true"/><item type="list"><item value="a"/></item></property>
    </properties>
   </object>
   <object id="2" template="../shared art/chest.tx" x="0" y="0">
    <properties><property name="gold" type="int" value="9"/></properties>
   </object>
   <object id="3" template="../shared art/chest.tx" name="big" type="Safe" gid="2147483649" width="32" x="0" y="0"/>
   <object id="4" x="0" y="0" width="5" height="5"><text wrap="1">Keep out</text></object>
  </objectgroup>
 </group></group>
</map>`

const townJSON = `{"orientation": "orthogonal", "infinite": true, "tilesets": [{"firstgid": 1, "source": "..\\shared art\\props.tsj"}], "layers": [
 {"type": "tilelayer", "chunks": [{"data": [1], "x": -16}]},
 {"type": "group", "offsetx": 100, "offsety": 10, "visible": false, "layers": [{"type": "group", "offsetx": 20, "layers": [
  {"type": "objectgroup", "name": "things", "offsetx": 3, "offsety": -1.5, "objects": [
   {"id": 1, "name": "caf\u00e9 & bar", "class": "Shop", "ellipse": false, "x": -1, "y": 2, "width": 10, "height": 20, "properties": [
    {"name": "next", "type": "object", "value": 2},
    {"name": "none", "type": "object", "value": 0},
    {"name": "note", "type": "string", "value": "two\nlines <"},
    {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"data": {"hp": 3}, "speed": 1.5}},
    {"name": "keys", "type": "list", "value": [{"type": "bool", "value": true}, {"type": "list", "value": [{"type": "string", "value": "a"}]}]}]},
   {"id": 2, "template": "../shared art/chest.tj", "x": 0, "y": 0, "properties": [{"name": "gold", "type": "int", "value": 9}]},
   {"id": 3, "template": "../shared art/chest.tj", "name": "big", "type": "Safe", "gid": 2147483649, "width": 32, "x": 0, "y": 0},
   {"id": 4, "x": 0, "y": 0, "width": 5, "height": 5, "text": {"text": "Keep out", "wrap": true}}]}]}]}]}`

func town() fstest.MapFS {
	return files(
		"maps/town.tmx", townXML,
		"maps/town.tmj", townJSON,
		"shared art/props.tsx", `<tileset name="props" tilewidth="16" tileheight="8"><tile id="2" type="Chest"><properties>
			<property name="sound" type="file" value="creak.wav"/><property name="locked" type="bool" value="false"/></properties></tile></tileset>`,
		"shared art/props.tsj", `{"name": "props", "tilewidth": 16, "tileheight": 8, "tiles": [{"id": 2, "class": "Chest", "properties": [
			{"name": "sound", "type": "file", "value": "creak.wav"}, {"name": "locked", "type": "bool", "value": false}]}]}`,
		"shared art/chest.tx", `<template><tileset firstgid="5" source="props.tsx"/><object name="chest" gid="7" width="16" height="16"><properties>
			<property name="locked" type="bool" value="true"/><property name="gold" type="int" value="1"/></properties></object></template>`,
		"shared art/chest.tj", `{"tileset": {"firstgid": 5, "source": "props.tsj"}, "object": {"name": "chest", "gid": 7, "width": 16, "height": 16,
			"properties": [{"name": "locked", "type": "bool", "value": true}, {"name": "gold", "type": "int", "value": 1}]}}`,
	)
}

func TestTiled(t *testing.T) {
	list := objects(t, town(), "maps/town.tmx")
	equal(t, "the JSON map", objects(t, town(), "maps/town.tmj"), list)
	var got [][]any
	for _, o := range list {
		got = append(got, []any{o.ID, o.Name, o.Class, o.Tile, o.FlipX, bounds(o), describe(o.Properties)})
	}
	equal(t, "objects", got, [][]any{
		{
			"1", "café & bar", "Shop", 0, false, [4]float64{122, 10.5, 132, 30.5},
			"next=entity(2) none=entity(unset) note=text(two\nlines <) stats={data={hp=int(3)} speed=float(1.5)} keys=[bool(true) [text(a)]]",
		},
		{"2", "chest", "Chest", 2, false, [4]float64{123, -7.5, 139, 8.5}, "sound=text(../shared art/creak.wav) locked=bool(true) gold=int(9)"},
		{"3", "big", "Safe", 0, true, [4]float64{123, -7.5, 155, 8.5}, "locked=bool(true) gold=int(1)"},
		{"4", "", "", 0, false, [4]float64{123, 8.5, 128, 13.5}, ""},
	})
	equal(t, "the rest", []any{list[0].Layer, list[0].Hidden, list[0].Properties.Get("stats").Class, list[1].Tileset, list[3].Text},
		[]any{"things", true, "Stats", "props", "Keep out"})
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			return encoded
		}
	}
	for name, save := range map[string]func(string) string{
		"BOM":      func(s string) string { return "\uFEFF" + s },
		"CRLF":     strings.NewReplacer("\n", "\r\n").Replace,
		"CR":       strings.NewReplacer("\n", "\r").Replace,
		"UTF-16LE": utf16(unicode.LittleEndian),
		"UTF-16BE": utf16(unicode.BigEndian),
	} {
		saved := town()
		for _, file := range saved {
			file.Data = []byte(save(string(file.Data)))
		}
		for file, note := range map[string]flow.Pos{
			"maps/town.tmx": {File: "maps/town.tmx", Line: 12, Column: 6},
			"maps/town.tmj": {File: "maps/town.tmj", Line: 8, Column: 50},
		} {
			got := objects(t, saved, file)
			equal(t, name, got, objects(t, town(), file))
			equal(t, name, got[0].Properties.Get("note").Pos.String(), note.String())
		}
	}
}
