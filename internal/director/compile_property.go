package director

import (
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

func (c *compiler) property(spec cinematics.PropertyTrack) {
	track := &propertyTrack{place: c.Place, restore: spec.Restore}
	if !c.target(track, spec) {
		return
	}
	if len(spec.Keys) == 0 {
		c.Errorf(flow.CodeMissingKey, spec.Source.At("keys").Head(), "a property track needs at least one key")
		return
	}
	if spec.Angle && track.typ != flow.TypeFloat {
		c.Errorf(flow.CodeTypeMismatch, spec.Source.At("angle").Head(), "only a float can be an angle, and %s is not one", spec.Property)
	} else if spec.Angle {
		track.blending = asAngle
	}
	for _, k := range inOrder(c, spec.Keys, func(k cinematics.Key) timing { return timing{at: k.At, src: k.Source} }) {
		if k.add(&track.curve, k.span.at, k.key.Curve, k.src) {
			track.leadIn, track.values = true, append(track.values, operand{})
		}
		if track.blending == asColour {
			track.values = append(track.values, k.colour("value", k.key.Value, k.src))
		} else {
			track.values = append(track.values, k.field("value", k.key.Value, track.typ, k.src))
		}
		track.end = k.span.at
	}
	// Reading one of the game's properties also finds out whether the actor has it.
	if track.leadIn || track.restore || track.target == toGame {
		track.before = c.capture("before", track.typ, track.current).kept
	}
	if track.leadIn {
		track.values[0].kept = track.before
	}
	c.seq.properties = append(c.seq.properties, track)
}

// target resolves what a property track writes, and reports whether it could.
func (c *compiler) target(track *propertyTrack, spec cinematics.PropertyTrack) bool {
	text, src := strings.TrimSpace(spec.Property), spec.Source.At("property")
	dot := strings.LastIndexByte(text, '.')
	name := text[dot+1:]
	track.variable, track.game = c.Program.EntityVars.Find(name), c.d.Properties.Find(name)
	switch {
	case dot < 0:
		track.variable = c.Target(text, src.Start()).Variable
	case name == "position":
		track.target, track.typ = toPosition, flow.TypeVec
	case name == "rotation":
		track.target, track.typ = toRotation, flow.TypeFloat
	case track.variable != nil && track.game != nil:
		c.Errorf(flow.CodeDuplicateName, src.Start(), "%s is both an entity variable and one of the game's properties", name)
	case track.variable != nil:
		track.target = toEntityVariable
	case track.game != nil:
		track.target, track.typ = toGame, track.game.valueType()
		track.property, _ = c.d.Properties.Index(name)
	default:
		c.Unknown(src.Start(), "property or entity variable", name, []string{"position", "rotation"}, c.Program.EntityVars.Names, c.d.Properties.Names)
	}
	if track.target <= toEntityVariable && track.variable != nil {
		track.typ = track.variable.Type
	}
	if owner := text[:max(dot, 0)]; dot >= 0 && owner != "self" {
		track.actor = c.actor("property", flow.Expr(owner), spec.Source).kept
	}
	switch {
	case track.target == toRotation:
		track.blending = asAngle
	case track.target == toGame && track.game.Type == cinematics.PropertyColor:
		track.blending = asColour
	case track.typ == flow.TypeVec:
		track.blending = asVector
	case expr.Common(track.typ, flow.TypeFloat) != flow.TypeNone:
		track.blending = asNumber
	}
	return track.typ != flow.TypeNone
}

func (c *compiler) colour(key string, text flow.Expr, src *flow.Source) operand {
	x := c.Text(text, src.At(key))
	if x.IsConstant() || !x.OK() {
		colour := parseColour(x.Constant.Text())
		if x.OK() && !isSet(colour) {
			c.Errorf(flow.CodeBadValue, src.At(key).Start(), notAColour, text)
		}
		return operand{fixed: colour}
	}
	return c.capture(key, flow.TypeInt, func(e *core.Engine) flow.Value {
		text := x.Text(e)
		colour := parseColour(text)
		if !isSet(colour) {
			e.Faultf(flow.CodeBadValue, notAColour, text)
		}
		return colour
	})
}
