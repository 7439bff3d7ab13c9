// Package tested is the part of a game that its scripts call. Its tests are the ones that any game can copy.
package tested

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// Purse is the game's own record of the player's money.
type Purse struct{ Coins int }

// Register lets scripts count the coins and take some, and puts the purse into saves.
func (p *Purse) Register(stage *plugin.Stage) {
	plugin.Function(stage, "coins", func(struct{}) int { return p.Coins })
	plugin.Action(stage, "pay", func(_ plugin.Call, price struct{ Coins int }) flow.Status {
		if price.Coins > p.Coins {
			return flow.Failed
		}
		p.Coins -= price.Coins
		return flow.Done
	})
	plugin.Keep(stage, "purse", func() Purse { return *p }, func(saved Purse) { *p = saved })
}
