package edit_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/internal/symbol"
)

func TestEveryKindOfNameIsRenamed(t *testing.T) {
	data, err := os.ReadFile("../index/testdata/names.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for _, way := range savedAs {
		saved := way.encode(string(data))
		p := open(fstest.MapFS{"a.yaml": {Data: saved}}, ".")
		for _, use := range p.Index.Uses {
			if use.Access != symbol.Define {
				continue
			}
			result, err := p.Rename(use.Name, "Renamed")
			if err != nil {
				t.Fatal(err)
			}
			if after := p.After(result); len(after.Problems) > 0 || len(after.Index.Of(use.Name)) > 0 {
				t.Errorf("%s: %v is left, or: %v", way.name, use.Name, after.Problems)
			}
			if undone := result.Inverse().Edits[0].Bytes(); string(undone) != string(saved) {
				t.Errorf("%s: undoing %v gives\n%s", way.name, use.Name, undone)
			}
		}
	}
}

func name(kind symbol.Kind, path string) symbol.Name {
	if owner, text, owned := strings.Cut(path, "/"); owned {
		return symbol.Name{Kind: kind, Owner: owner, Text: text}
	}
	return symbol.Name{Kind: kind, Text: path}
}

const doorMap = `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="o">
<object id="1" name="gate" type="Door" x="0" y="0" width="8" height="8"/></objectgroup></map>`

func TestRenaming(t *testing.T) {
	yaml := func(text string) fstest.MapFS { return files("a.yaml", text) }
	gold := name(symbol.Variable, "gold")
	for _, c := range []struct {
		fsys     fstest.MapFS
		from     symbol.Name
		to, want string
	}{
		{
			yaml("variables:\n  gold: 0 # gold\ntrees:\n  T: [{log: 'gold: ${gold + 1} $${gold}'}]\n  U: {variables: {gold: 1}, do: {set: {gold: 2}}}"), gold, "coins",
			"variables:\n  coins: {value: 0, was: gold} # gold\ntrees:\n  T: [{log: 'gold: ${coins + 1} $${gold}'}]\n  U: {variables: {gold: 1}, do: {set: {gold: 2}}}",
		},
		{yaml("variables: {gold: {value: 0, was: cash}}"), gold, "coins", "variables: {coins: {value: 0, was: [cash, gold]}}"},
		{yaml("variables: {gold: {value: 0, was: coins}}"), gold, "coins", "variables: {coins: {value: 0, was: gold}}"},
		{
			yaml("trees:\n  T:\n    # First.\n    - log: a\nstart: [T]\n"), name(symbol.Script, "T"), "Act 1, again",
			"trees:\n  Act 1, again:\n    do:\n      # First.\n      - log: a\n    was: T\nstart: [\"Act 1, again\"]\n",
		},
		{
			yaml("entities:\n  ann: &guard {tags: A}\n  bob: {<<: *guard}\n"), name(symbol.Entity, "ann"), "eve",
			"entities:\n  eve: {<<: &guard {tags: A}, was: ann}\n  bob: {<<: *guard}\n",
		},
		{
			yaml("trees: {T: [{tag: Key.Red}, {wait_until: \"tagged('Key')\"}, {tag: Keys}]}"), name(symbol.Tag, "Key"), "Pass",
			"trees: {T: [{tag: Pass.Red}, {wait_until: \"tagged('Pass')\"}, {tag: Keys}]}\nrenamed: {tags: {Pass: {was: Key}}}",
		},
		{
			yaml("enums: {Item: [herb]}\nrenamed: {enums: {Item: {herb: {was: weed}}}}"), name(symbol.EnumMember, "Item/herb"), "potion",
			"enums: {Item: [potion]}\nrenamed: {enums: {Item: {potion: {was: [weed, herb]}}}}",
		},
		{
			yaml("enums: {Item: [herb]}\nrenamed: {enums: {Item: {herb: {was: weed}}}}"), name(symbol.Enum, "Item"), "Loot",
			"enums: {Loot: [herb]}\nrenamed: {enums: {Loot: {herb: {was: weed}}}}",
		},
		{
			yaml("events: {Hit: {amount: int}}"), name(symbol.EventField, "Hit/amount"), "damage",
			"events: {Hit: {damage: {type: int, was: amount}}}",
		},
		{
			yaml("trees: {T: [{wait_for: Script.Finished}, {wait_until: event.name == 'T'}]}"), name(symbol.Script, "T"), "U",
			"trees: {U: {do: [{wait_for: Script.Finished}, {wait_until: event.name == 'U'}], was: T}}",
		},
		{
			yaml("variables: {v: a}\nentities: {door: {}}\ntrees: {T: [{wait_until: name(self) == 'door' or v == 'door'}]}"), name(symbol.Entity, "door"), "gate",
			"variables: {v: a}\nentities: {gate: {was: door}}\ntrees: {T: [{wait_until: name(self) == 'gate' or v == 'door'}]} | " +
				"a.yaml:3:52: this compares a text with \"door\"; change it if it means the entity",
		},

		{
			yaml("prefabs: {P: {variables: {foe: {type: entity}}}}\nentities: {a: {}, b: {prefab: P, variables: {foe: a}}}"), name(symbol.Entity, "a"), "c",
			"prefabs: {P: {variables: {foe: {type: entity}}}}\nentities: {c: {was: a}, b: {prefab: P, variables: {foe: c}}}",
		},

		{
			yaml("sequences:\n  S: {markers: {cue: 1s, end: 500ms + cue}, tracks: [{events: [{at: cue, do: {log: cue}}]}]}\n  Z: {markers: {cue: 2s}, length: cue}\n" +
				"trees: {T: [{playback: {sequence: S, seek: cue + 0.1s}}]}"), name(symbol.Marker, "S/cue"), "reveal",
			"sequences:\n  S: {markers: {reveal: 1s, end: 500ms + reveal}, tracks: [{events: [{at: reveal, do: {log: cue}}]}]}\n  Z: {markers: {cue: 2s}, length: cue}\n" +
				"trees: {T: [{playback: {sequence: S, seek: reveal + 0.1s}}]}",
		},

		{yaml("variables: {gold: 0, coins: 1}"), gold, "coins", "refused: there is already the variable coins, at a.yaml:1:22"},
		{yaml("variables: {gold: 0, cash: {value: 1, was: coins}}"), gold, "coins", "refused: saves know the variable cash by that name"},
		{yaml("variables: {gold: 0}"), gold, "my gold", "refused: use letters, digits and _"},
		{yaml("variables: {gold: 0}\ntrees: {T: {variables: {n: 1}, do: {set: {gold: n}}}}"), gold, "n", "refused: the variable n would mean something else here"},
		{yaml("entities: {door: {}}\ntrees: {T: [{wait_until: alive(door)}]}"), name(symbol.Entity, "door"), "the door", "refused: a.yaml:2:"},
		{yaml("trees: {T: [{wait_for: Interact}]}"), name(symbol.Event, "Interact"), "Use", "refused: the event Interact is built in"},
		{yaml("entities: {hero: {tags: Player}}"), name(symbol.Tag, "Player"), "Hero", "refused: triggers and the view know the player by the tag Player"},
		{yaml("trees: {T: [{wait_for: Use}]}"), name(symbol.Event, "Use"), "Interact", "refused: that event is built in"},
		{files("a.yaml", "trees: {T: []}", "b.yarn", "title: A\n---\n<<jump T>>\n===\n"), name(symbol.Script, "T"), "Act 1", "refused: b.yarn:3:"},

		{
			files("a.yaml", "levels: {L: m.tmx}\nprefabs: {Door: {}}", "m.tmx", doorMap), name(symbol.Prefab, "Door"), "Gate",
			"levels: {L: m.tmx}\nprefabs: {Gate: {was: Door}} | m.tmx:2:1: this map uses the prefab Door; rename it to Gate in the map's editor too",
		},
		{
			files("a.yarn", "title: A\n---\nA again? {visited(\"A\")}\n<<jump A>>\n<<detour A>>\n===\n"), name(symbol.Script, "A"), "B",
			"title: B\nwas: A\n---\nA again? {visited(\"B\")}\n<<jump B>>\n<<detour B>>\n===\n",
		},
		{
			files("a.yarn", "title: A\nwhen: always\n---\n{visited(\"A.One\")}\n===\ntitle: A\nsubtitle: One\nwas: Z\nwhen: once\n---\n===\n"), name(symbol.Script, "A"), "B",
			"title: B\nwas: A\nwhen: always\n---\n{visited(\"B.One\")}\n===\ntitle: B\nsubtitle: One\nwas: Z, A\nwhen: once\n---\n===\n",
		},
		{
			files("a.yaml", "start: A\n", "b.yarn", "title: A\n---\n<<declare $gold = 5>>\n$gold is {$gold}. <<if $gold > 1>>\n===\n"), gold, "coins",
			"start: A\nvariables:\n  coins:\n    type: float\n    value: 5\n    was: gold\n | title: A\n---\n<<declare $coins = 5>>\n$gold is {$coins}. <<if $coins > 1>>\n===\n | " +
				"b.yarn:3:12: a.yaml declares this variable too, with the `was` that saves need; its first value is the one that counts",
		},
		{
			files("a.yaml", "enums: {Meal: [Soup, Stew]}", "b.yarn", "title: A\n---\n<<declare $m = Meal.Soup as Meal>>\n===\n"), name(symbol.Enum, "Meal"), "Dish",
			"enums: {Dish: [Soup, Stew]} | title: A\n---\n<<declare $m = Dish.Soup as Dish>>\n===\n",
		},
		{
			files("a.yaml", "actions: {ring: {fields: {what: text, at: entity}}}\nentities: {ring: {}}", "b.yarn", "title: A\n---\n<<ring bell ring>>\n===\n"),
			name(symbol.Entity, "ring"), "band",
			"actions: {ring: {fields: {what: text, at: entity}}}\nentities: {band: {was: ring}} | title: A\n---\n<<ring bell band>>\n===\n",
		},
		{
			files("a.yaml", "variables: {gold: 0}\ntrees: {T: [{say: '${gold} gold'}]}", "de.po", "# Ida\r\nmsgid \"${gold} gold\"\r\nmsgstr \"\"\r\n\"Gold: ${gold}\"\r\n"), gold, "n",
			"variables: {n: {value: 0, was: gold}}\ntrees: {T: [{say: '${n} gold'}]} | # Ida\r\nmsgid \"${n} gold\"\r\nmsgstr \"Gold: ${n}\"\r\n",
		},
	} {
		expectOutcome(t, outcome(open(c.fsys, ".").Rename(c.from, c.to)), c.want)
	}
}
