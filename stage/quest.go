package stage

import "github.com/stagecraft/stagecraft/flow"

// Quests lists the quests that have been started, in that order, with their titles and journals in the current language.
// A quest stays in the list after it has ended, also in saves.
func (s *Base) Quests() []flow.QuestInfo { return s.AppendQuests(nil) }

// AppendQuests is Quests for a game that asks in every frame. Given its last result cut to length 0, it uses that
// memory again, journals included.
func (s *Base) AppendQuests(list []flow.QuestInfo) []flow.QuestInfo {
	if s.parts.Linked == nil {
		return list
	}
	s = s.shownStage()
	return s.parts.Linked.Machines.AppendQuests(s.engine, list)
}
