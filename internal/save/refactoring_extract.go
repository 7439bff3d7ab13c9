package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// extract moves the steps of a saved script that are in the callee of an edited one's call into a saved script of their
// own. It takes moves.destinations, and returns them for the places that are left.
func (r *refactoring) extract(ref int, edited *scriptIndex, call int, destinations []destination) []destination {
	image := r.image
	whole := image.Scripts[ref-1]
	chosen := extraction{outline.NewTree(whole.Outline), destinations, call}.choose(1, len(destinations))
	if len(chosen.steps) == 0 {
		return destinations
	}
	x := whole.Outline.Extract(chosen.steps, edited.outline[call])
	script := calledTree(r.program, edited.places[call])

	extracted := whole
	extracted.renumber(x.InCallee)
	image.Scripts = append(image.Scripts, Script{
		Name: script.Name, Outline: x.Callee, Labels: extracted.Labels, Callees: extracted.Callees, Remembered: extracted.Remembered,
		places: make([]*core.Place, len(x.Callee)),
	})
	copyPlaces(image.Scripts[len(image.Scripts)-1].places, whole.places, x.InCallee)

	r.noteExtractedSkips(ref, x)
	callers := r.splitRuns(ref, x, script, chosen.staying)
	r.renumber(ref, x.InCaller)
	for _, caller := range callers {
		image.Threads[caller-1].Place = x.Call + 1
	}
	rest := &image.Scripts[ref-1]
	rest.Outline, rest.places = x.Caller, make([]*core.Place, len(x.Caller))
	copyPlaces(rest.places, whole.places, x.InCaller)
	rest.Labels[x.Call+1] = edited.places[call].Label()

	left := slices.Repeat([]destination{{call: ownStep}}, len(x.Caller))
	for i, at := range x.InCaller {
		if at != outline.None {
			left[at] = destinations[i]
		}
	}
	return left
}

func (r *refactoring) noteExtractedSkips(ref int, x outline.Extraction) {
	image, whole := r.image, r.image.Scripts[ref-1].Outline
	for i := range image.Threads {
		t := &image.Threads[i]
		if len(t.Skips) == 0 || image.Runs[t.Run-1].Script != ref {
			continue
		}
		top := t
		for top.Parent > 0 {
			top = &image.Threads[top.Parent-1]
		}
		for _, skip := range t.Skips {
			for place := skip.Place - 1; place < whole.End(skip.Place-1); place++ {
				if meaning := whole[place].Effect(); meaning != 0 && x.InCallee[place] != outline.None {
					image.extractedSkips = append(image.extractedSkips, passedEffect{run: image.Runs[top.Run-1].Serial, meaning: meaning})
				}
			}
		}
	}
}

// splitRuns gives the threads that stand at extracted steps runs of their own, of the image's last script. It returns
// the new threads that wait for those runs, which are yet to be given their place.
func (r *refactoring) splitRuns(ref int, x outline.Extraction, script *core.Script, staying []int) (callers []int) {
	image, toCallee := r.image, placeMap(x.InCallee)
	isExtracted := func(t *Thread) bool {
		if t.Place == 0 && t.Parent > 0 {
			t = &image.Threads[t.Parent-1] // the notice of a stopped run goes with the thread that it is for
		}
		return image.Runs[t.Run-1].Script == ref && t.Place != 0 && x.InCallee[t.Place-1] != outline.None
	}
	var inside []int
	for i := range image.Threads {
		t := &image.Threads[i]
		if !isExtracted(t) {
			continue
		}
		if r.isRoot(t) || !isExtracted(&image.Threads[t.Parent-1]) {
			callers = append(callers, i+1)
		} else {
			inside = append(inside, i+1)
		}
	}
	roots, runs := map[int]int{}, map[int]int{} // by caller
	for _, caller := range callers {
		t := image.Threads[caller-1]
		root := toCallee.thread(t)
		root.Frame, root.Skips = toCallee.variables(r.frameOwner(&image.Threads[caller-1]).Frame), r.skipsFor(caller, toCallee)
		root.Run, root.Parent = r.splitRun(caller, script, toCallee), caller
		image.Threads = append(image.Threads, root)
		roots[caller], runs[caller] = len(image.Threads), root.Run

		image.Tickets++
		waiting := Thread{
			Run: t.Run, Parent: t.Parent, Ticket: image.Tickets, Since: t.Since, Event: t.Event, Heard: t.Heard, Exempt: t.Exempt,
			Frame: t.Frame, EachQueue: t.EachQueue, Skips: t.Skips,
		}
		for _, step := range staying {
			if step < t.Place-1 {
				waiting.Skips = append(slices.Clip(waiting.Skips), Skip{Place: step + 1})
			}
		}
		image.Threads[caller-1] = waiting
	}
	for _, ref := range inside {
		top := ref
		for runs[top] == 0 {
			top = image.Threads[top-1].Parent
		}
		t := &image.Threads[ref-1]
		*t = toCallee.thread(*t)
		t.Run = runs[top]
	}
	image.redirect(roots)
	return callers
}

// skipsFor returns what a thread and those above it in its run are to skip among the extracted steps.
func (r *refactoring) skipsFor(ref int, toCallee placeMap) (skips []Skip) {
	for t := &r.image.Threads[ref-1]; ; t = &r.image.Threads[t.Parent-1] {
		skips = append(skips, toCallee.thread(*t).Skips...)
		if r.isRoot(t) {
			return skips
		}
	}
}

// splitRun adds a run of the image's last script for a thread, and returns its reference. It has the variables of the
// thread's run that the script declares. If the thread was in a run of that script before it was inlined, it is that run.
func (r *refactoring) splitRun(thread int, script *core.Script, toCallee placeMap) int {
	image := r.image
	from := &image.Runs[image.Threads[thread-1].Run-1]
	own := r.program.Scripts.Find(image.Scripts[from.Script-1].Name)
	former, wasInlined := r.inlinedRuns[thread]
	run := former
	if !wasInlined || image.Scripts[former.Script-1].Name != script.Name {
		image.RunSerial++
		run = Run{Serial: image.RunSerial, Self: from.Self, Level: from.Level, Random: from.Random, lacksInputs: true}
	}
	run.Script, run.Locals = len(image.Scripts), withPlaces(toCallee.variables(from.Locals))
	for _, v := range slices.Concat(former.Locals, from.Locals) {
		if v.Place == 0 && script.Locals.Find(v.Name) != nil && !hasVariable(run.Locals)(v.Name) {
			run.Locals = append(run.Locals, v)
		}
	}
	from.Locals = slices.DeleteFunc(from.Locals, func(v Variable) bool {
		return v.Place == 0 && own.Locals.Find(v.Name) == nil && script.Locals.Find(v.Name) != nil
	})
	image.Runs = append(image.Runs, run)
	return len(image.Runs)
}
