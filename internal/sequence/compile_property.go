package sequence

import (
	"strings"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

func (c *compiler) propertyTrack(spec cinematics.PropertyTrack) {
	track := &propertyTrack{place: c.Place, restore: spec.Restore}
	c.resolveTarget(track, spec)
	if track.typ == flow.TypeNone {
		return
	}
	if len(spec.Keys) == 0 {
		c.Errorf(flow.CodeMissingKey, spec.Source.At("keys").Head(), "a property track needs at least one key")
		return
	}
	if spec.Angle && track.typ != flow.TypeFloat {
		c.Errorf(flow.CodeTypeMismatch, spec.Source.At("angle").Head(), "only a float can be an angle, and %s is not one", spec.Property)
	}
	track.blending = track.chooseBlending(spec.Angle)
	for _, k := range timeKeys(c, spec.Keys, func(k cinematics.Key) keyHeader { return keyHeader{at: k.At, src: k.Source} }) {
		if k.addToCurve(&track.curve, k.start, k.spec.Curve, k.src) {
			track.leadIn = true
			track.values = append(track.values, operand{})
		}
		switch {
		case track.blending == asColour:
			track.values = append(track.values, k.colour("value", k.spec.Value, k.src))
		case track.variable != nil:
			value := k.Assigned(flow.Assign{Name: "value", Value: k.spec.Value}, track.variable, k.src.At("value"))
			track.values = append(track.values, k.operand("value", value))
		default:
			track.values = append(track.values, k.field("value", k.spec.Value, track.typ, k.src))
		}
		track.end = k.start
	}
	// One of the game's properties is always read at the start, since that finds out whether the actor has it.
	if track.leadIn || track.restore || track.target == toGame {
		track.before = c.capture("before", track.typ, track.read).variable
	}
	if track.leadIn {
		track.values[0].variable = track.before
	}
	c.seq.properties = append(c.seq.properties, track)
}

// resolveTarget finds what a property track writes. After an error the track's type is left as none.
func (c *compiler) resolveTarget(track *propertyTrack, spec cinematics.PropertyTrack) {
	text, pos := strings.TrimSpace(spec.Property), spec.Source.At("property").Start()
	dot := strings.LastIndexByte(text, '.')
	if dot < 0 {
		track.target, track.variable = toVariable, c.Target(text, pos).Variable
		if track.variable != nil {
			track.typ = track.variable.Type
		}
		return
	}
	actor, name := text[:dot], text[dot+1:]
	properties := &c.sequencer.Properties
	variable, property := c.Program.EntityVars.Find(name), properties.Find(name)
	member := symbol.Name{Kind: symbol.Property, Text: name}
	if variable != nil {
		member.Kind = symbol.EntityVariable
	}
	afterDot := pos
	if pos.Line != 0 {
		afterDot.Column += utf8.RuneCountInString(text[:dot+1])
	}
	if variable != nil || property != nil {
		c.MentionName(member, symbol.Set, afterDot)
	}
	switch {
	case name == "position":
		track.target, track.typ = toPosition, flow.TypeVec
	case name == "rotation":
		track.target, track.typ = toRotation, flow.TypeFloat
	case variable != nil && property != nil:
		c.Errorf(flow.CodeDuplicateName, pos, "%s is both an entity variable and one of the game's properties", name)
	case variable != nil:
		track.target, track.typ, track.variable = toEntityVariable, variable.Type, variable
	case property != nil:
		track.target, track.typ, track.property = toGame, property.valueType(), property
		track.propertyIndex, _ = properties.Index(name)
	default:
		c.Unknown(pos, "property or entity variable", name, []string{"position", "rotation"}, c.Program.EntityVars.Names, properties.Names)
	}
	if actor != "self" {
		track.actor = c.actor("property", flow.Expr(actor), spec.Source).variable
	}
}

func (track *propertyTrack) chooseBlending(angle bool) blending {
	switch {
	case angle || track.target == toRotation:
		return asAngle
	case track.target == toGame && track.property.Type == cinematics.PropertyColor:
		return asColour
	case track.typ == flow.TypeVec:
		return asVector
	case expr.Common(track.typ, flow.TypeFloat) != flow.TypeNone:
		return asNumber
	default:
		return stepwise
	}
}
