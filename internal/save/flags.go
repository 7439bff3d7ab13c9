package save

import "github.com/stagecraft/stagecraft/internal/core"

// A file spells flags out, so that their bits may change.
type flagField[F any] struct {
	flag F
	set  *bool
}

func (e *Entity) flags() [6]flagField[core.EntityFlags] {
	return [...]flagField[core.EntityFlags]{
		{core.EntityUnstarted, &e.Unstarted}, {core.EntityRemoving, &e.Removing}, {core.EntityUnloading, &e.Unloading},
		{core.EntityDisabled, &e.Disabled}, {core.EntityExternal, &e.External}, {core.EntityOwnsName, &e.OwnsName},
	}
}

func (t *Thread) flags() [7]flagField[core.Flags] {
	return [...]flagField[core.Flags]{
		{core.FlagIdle, &t.Idle}, {core.FlagHeard, &t.Heard}, {core.FlagWoken, &t.Woken}, {core.FlagCalling, &t.Calling},
		{core.FlagLocking, &t.Locking}, {core.FlagFreezing, &t.Freezing}, {core.FlagExempt, &t.Exempt},
	}
}

func bitsOf[F core.Flags | core.EntityFlags](fields []flagField[F]) (flags F) {
	for _, f := range fields {
		if *f.set {
			flags |= f.flag
		}
	}
	return flags
}
