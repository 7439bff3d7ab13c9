package compile

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
	"github.com/stagecraft/stagecraft/internal/yarn"
	"github.com/stagecraft/stagecraft/internal/yarn/lower"
)

// yarnPart is what a project's Yarn files add to it. Its specs go into Linked.Specs.
type yarnPart struct {
	*lower.Lowering
	nodes    map[string]lower.NodeInfo
	reported int // how many diagnostics there were once the files were lowered
}

// declareYarnEnums comes after the project's own enums, and before anything that may have one as its type.
func (c *compiler) declareYarnEnums() {
	files := make([]*yarn.File, len(c.Project.Yarn))
	for i, file := range c.Project.Yarn {
		files[i] = file.Syntax()
	}
	c.yarn.Lowering = lower.New(c.Env, files, slices.Concat(c.Project.Enums, c.game.Enums))
	for _, spec := range c.yarn.Enums() {
		c.declareEnum(spec)
	}
	c.Specs.Enums = slices.Concat(c.Specs.Enums, c.yarn.Enums())
}

// lowerYarn comes after the variables, events, actions and functions that Yarn may use, and before scripts are declared.
func (c *compiler) lowerYarn() {
	specs := c.yarn.Lower(c.scriptNames())
	c.yarn.nodes, c.yarn.reported = specs.Nodes, len(c.Diagnostics)
	for _, v := range specs.Variables {
		c.declare(&c.Linked.Program.Globals, core.InGlobals, v)
	}
	for _, formula := range specs.Formulas {
		c.DeclareFormula(formula)
	}
	for _, mapping := range specs.Mappings {
		c.DeclareMapping(mapping)
	}
	c.Specs.Variables = slices.Concat(c.Specs.Variables, specs.Variables)
	c.Specs.Trees = slices.Concat(c.Specs.Trees, specs.Trees)
}

// declareNode gives a Yarn node its headers and its count of visits, which any other script may read.
func (c *compiler) declareNode(b *tree.Builder) {
	script := b.Place.Script
	node := c.yarn.nodes[script.Name]
	script.Headers = node.Headers
	if node.Counted {
		script.Visits = b.Remember("visits", flow.TypeInt)
	}
}

// dropRepeatedYarnErrors takes away what the compiler has said about lines that were already reported as Yarn.
func (c *compiler) dropRepeatedYarnErrors() {
	later := slices.DeleteFunc(c.Diagnostics[c.yarn.reported:], c.yarn.Explains)
	c.Diagnostics = c.Diagnostics[:c.yarn.reported+len(later)]
}

func (c *compiler) scriptNames() (names []string) {
	for i := range c.Project.Trees {
		names = append(names, c.Project.Trees[i].Name)
	}
	for i := range c.Project.Machines {
		names = append(names, c.Project.Machines[i].Name)
	}
	for i := range c.Project.Graphs {
		names = append(names, c.Project.Graphs[i].Name)
	}
	for i := range c.Project.Sequences {
		names = append(names, c.Project.Sequences[i].Name)
	}
	return names
}
