package systems

import (
	"reflect"

	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"

	"github.com/stagecraft/stagecraft/flow"
)

// listener hears of the entities that the game removes, so that Lifecycle need not look at them all.
//
// A world has one listener, and the game may have its own there, or put another in this one's place. Arche does not tell
// which it has, so the listener reads the world's field. It is relied on only while that holds the same as when the
// listener last heard anything.
type listener struct {
	entities  *entities
	watched   ecs.Mask
	asDefault defaultListener

	field     reflect.Value // the world's listener
	deliverer uintptr       // what the field held when this listener last heard, or 0
	trusted   bool          // whether it has missed nothing since the last check

	// tampered is set when a Runner has come or gone other than by the stage's doing, or with its entity.
	tampered bool
	// changes counts the events, and the checks that found that some may have been missed.
	changes uint64
}

func newListener(w *entities) listener {
	ids := w.ids
	return listener{
		entities: w, field: reflect.ValueOf(w.world).Elem().FieldByName("listener"),
		watched: ecs.All(ids.runner, ids.actor, ids.volume, ids.interactable, ids.treeRunner),
	}
}

// defaultListener is the listener as the stage installs it by itself, when the game has not asked for it.
type defaultListener struct{ *listener }

// installIfFree makes this the world's listener, unless the game has one of its own there. That of an earlier stage
// gives way.
func (l *listener) installIfFree() {
	if l.field.Kind() == reflect.Interface && (l.field.IsNil() || l.isDefault()) {
		l.asDefault.listener = l
		l.entities.world.SetListener(&l.asDefault)
		l.deliverer = l.installed()
	}
}

// isDefault reports whether the world's listener is one that a stage has installed by itself.
func (l *listener) isDefault() bool {
	held := l.field.Elem()
	return held.IsValid() && held.Type() == reflect.TypeFor[*defaultListener]()
}

// installed returns the address of the world's listener, or 0.
func (l *listener) installed() uintptr {
	if l.field.Kind() != reflect.Interface || l.field.Elem().Kind() != reflect.Pointer {
		return 0
	}
	return l.field.Elem().Pointer()
}

// check reports whether the listener has heard of all that has happened to Runners since the last call.
func (l *listener) check() (complete bool) {
	installed := l.installed()
	listening := installed != 0 && (installed == l.deliverer || installed == reflect.ValueOf(l).Pointer())
	complete = listening && l.trusted && !l.tampered
	if !complete {
		l.changes++
	}
	l.trusted, l.tampered = listening, false
	return complete
}

// catchUp reports whether an entity may have got or lost one of the stage's components since the last call with the
// same count. Each system keeps its own, since a pause stops some and a save runs others.
func (l *listener) catchUp(seen *uint64) (changed bool) {
	changed, *seen = *seen != l.changes, l.changes
	return changed
}

func (l *listener) Subscriptions() event.Subscription { return event.Entities | event.Components }

func (l *listener) Components() *ecs.Mask { return &l.watched }

func (l *listener) Notify(_ *ecs.World, change ecs.EntityEvent) {
	w := l.entities
	l.changes++
	if !l.trusted {
		l.deliverer = l.installed()
	}
	switch bound := w.handles.Find(change.Entity); {
	case change.Contains(event.EntityRemoved):
		// Arche tells of a removal just before it. The stage's own entities have been forgotten by then.
		if id := w.ID(change.Entity); id != 0 {
			w.noteRemoval(id)
		}
	case change.Added.Get(w.ids.runner):
		written, _ := w.runnerID(change.Entity)
		l.tampered = l.tampered || bound == 0 || written != bound
	case change.Removed.Get(w.ids.runner):
		l.tampered = l.tampered || bound != 0
	}
}

// noteRemoval tells the host of an entity that arche is about to remove. That reads its position, which the game may
// have cleared away already. A panic in Position.Get would leave the world locked, so the last known position then stays.
func (w *entities) noteRemoval(id flow.EntityID) {
	defer func() {
		if recover() != nil {
			w.host.LostUnseen(id)
		}
	}()
	w.host.Lost(id)
}
