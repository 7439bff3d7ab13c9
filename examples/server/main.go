// Server plays several matches at once, each with its own world and goroutine. It links none of Ebitengine.
package main

import (
	"embed"
	"errors"
	"fmt"
	"log"
	"sync"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

//go:embed match.yaml
var files embed.FS

type match struct {
	space *cp.Space
	stage *plugin.Stage
}

// newMatch must not run on two goroutines at once: cp.NewSpace, like cp.NewBody, counts in an unguarded global.
// The bodies that a stage makes do not touch it.
func newMatch(seed uint64) (*match, error) {
	world, space := ecs.NewWorld(), cp.NewSpace()
	stage := plugin.New(&world, plugin.Options{Space: space, Seed: seed})
	return &match{space, stage}, stage.Load(files, "match.yaml")
}

// join is safe from any goroutine, such as a connection's.
func (m *match) join(player string, at flow.Vec) {
	m.stage.Post(func() {
		if _, err := m.stage.Spawn("Player", plugin.Placement{Name: player, At: at}); err != nil {
			log.Println(player, "cannot join:", err)
		}
	})
}

// play runs as fast as it can. With real players it would wait for a time.Ticker in each round.
func (m *match) play() (result string, err error) {
	for m.stage.Get("winner").Text() == "" {
		m.space.Step(1 / float64(m.stage.TickRate()))
		if err := m.stage.Update(); err != nil {
			return "", err
		}
	}
	return fmt.Sprint(m.stage.Get("winner").Text(), " wins in tick ", m.stage.Tick()), m.stage.Close()
}

func host(count int) ([]string, error) {
	results, errs := make([]string, count), make([]error, count)
	var running sync.WaitGroup
	for i := range count {
		m, err := newMatch(uint64(i))
		if errs[i] = err; err != nil {
			break
		}
		m.join("Ada", flow.Vec{X: -100})
		m.join("Bo", flow.Vec{X: 100})
		running.Go(func() { results[i], errs[i] = m.play() })
	}
	running.Wait()
	return results, errors.Join(errs...)
}

func main() {
	results, err := host(8)
	if err != nil {
		log.Fatal(err)
	}
	for i, result := range results {
		fmt.Printf("match %d: %s\n", i, result)
	}
}
