package stage

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// connectReports leads the engine's diagnostics and log lines to where the options want them.
func connectReports[E comparable](e *core.Engine, options Options[E]) {
	logger := cmp.Or(options.Logger, slog.Default())
	e.Report, e.Verbose = options.Diagnostics, !options.Quiet
	if e.Report == nil {
		e.Report, e.Verbose = thinned(logger), logger.Enabled(context.Background(), slog.LevelDebug)
	}
	e.Log = func(t *core.Thread, line string) {
		if options.Log != nil {
			options.Log(line)
		} else {
			logger.Info(line, "script", e.ScriptOf(e.RunOf(t)).Name)
		}
	}
}

// thinned logs diagnostics, and one that comes in every tick less and less often.
func thinned(logger *slog.Logger) func(flow.Diagnostic) {
	type origin struct {
		pos    flow.Pos
		script string
		code   flow.Code
	}
	counts := map[origin]int{}
	return func(d flow.Diagnostic) {
		from := origin{d.Pos, d.Script, d.Code}
		counts[from]++
		lead := counts[from]
		for lead%10 == 0 {
			lead /= 10
		}
		if lead != 1 && d.Severity != flow.Info {
			return
		}
		level := [...]slog.Level{slog.LevelDebug, slog.LevelWarn, slog.LevelError}[d.Severity]
		attrs := []slog.Attr{slog.Int64("tick", d.Tick), slog.Int("times", counts[from])}
		if d.Entity != "" {
			attrs = append(attrs, slog.String("entity", d.Entity))
		}
		logger.LogAttrs(context.Background(), level, d.String(), attrs...)
	}
}
