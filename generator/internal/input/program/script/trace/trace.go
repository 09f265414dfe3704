// Package trace follows one package's names through a program, without running it and without knowing the package.
//
// Parsed files go in. What comes out is each step that the program takes from an import of the package: a member that
// it names, a call with its arguments, a member that it reads from the result. To find them it works out what can be
// known of every value: it takes both ways of each branch, goes through each loop once, and enters the program's own
// functions with the arguments of each call. Last, it enters each function once with arguments that are unknown, so
// that no line is left out. The work is bounded by a multiple of the program's size.
package trace

import (
	"github.com/annals-archive/annals/generator/internal/input/program/script/resolve"
	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// The limits. Past any of them a value is unknown, or less exactly known; nothing is passed over.
const (
	maxCallDepth    = 16
	maxWaiting      = 100 // imports, types and classes that wait for each other
	maxAlternatives = 64
	maxItems        = 1000 // of a list, or keys of an object
	// MaxPath bounds the names in a read such as a.b.c.
	MaxPath = 32

	// A function is entered if there is fuel for it, of which each node that is evaluated takes one unit. The top of
	// each module has fuel of its own, and so has each function that is entered blind, so that none starves another.
	moduleFuel   = 200_000
	blindFuel    = 5000
	fuelPerToken = 20
	// A function of at most this many tokens is entered even past the limits, though the calls in it are not.
	smallFunction = 200
)

// Files is a program's source.
type Files interface {
	// Parse returns a file's tree, or nil if it has none.
	Parse(file string) *syntax.File
	resolve.Resolver
}

// Trace is what a program does with one package.
type Trace struct {
	Steps   []*Step // each after the one that it is taken from
	Lost    []*LostRead
	Escapes []*Escape
}

// Escape is a place where the package, or a module of it, is made a global or handed to a function that is unknown. Its uses from
// there on are in no step.
type Escape struct {
	usage.Place
	within *function
}

// StepKind is the sort of a Step.
type StepKind uint8

// The kinds of step.
const (
	Root     StepKind = iota // the package is imported
	Member                   // Name is named or read
	Item                     // an item of a list is read
	Computed                 // a member is picked by a name that is unknown
	Call                     // with Arguments
	Instance                 // a value is declared to be of this type
	Typed                    // the object in Arguments is declared to be that Instance
	Partly                   // the same, for a type that is derived from that Instance, and so may lack some of its keys
	Checked                  // the same, for a literal that is written in that very place, where a compiler takes no other keys
	Needed                   // the value is used where it must be set
)

// Step is one thing that a program does with the result of another.
type Step struct {
	usage.Place
	Kind      StepKind
	From      *Step
	Name      string
	Arguments *Arguments
	// Among says that the step is taken from one of several values, and need only work for one of them; or that it names
	// what the program itself may have added.
	Among bool

	within *function
}

// Superseded reports whether the step was taken in a function with its arguments unknown, though all its calls were
// followed too. The steps of those calls tell what the arguments are.
func (s *Step) Superseded() bool { return s.within != nil && s.within.superseded }

// LostRead is a property that is read from a value that could not be followed, and so may be the package's.
type LostRead struct {
	usage.Place
	Path []string
	// Sources are the steps whose results went into the call that gave the value.
	Sources []*Step

	within *function
}

// evaluator holds the state of one Follow.
type evaluator struct {
	Trace
	context
	files     Files
	pkg       string
	modules   map[string]*Value
	functions map[*syntax.Node]*function
	pending   []*function     // all of functions, in the order in which they were met
	waiting   int             // the calls of onDemand that have not returned
	assigned  map[string]bool // the names that are set on a value of the package's
	narrowed  bool            // some member has been narrowed to a class
	clock     int             // counts the branches that were opened
}

// context is the state that belongs to the line being evaluated. onDemand puts it aside while it evaluates something else.
type context struct {
	within    *function // the one that was entered with unknown arguments; nil at the top of a module
	branch    *branch
	depth     int // of calls
	fuel      int
	overdrawn bool   // a small function was entered past the limits
	results   *Value // what the function being evaluated has returned
}

// Follow traces the package that is imported as pkg, through the given files and those that they import.
func Follow(pkg string, start []string, files Files) *Trace {
	e := &evaluator{files: files, pkg: pkg, modules: map[string]*Value{}, functions: map[*syntax.Node]*function{}, assigned: map[string]bool{}}
	for _, file := range start {
		e.load(file)
	}
	for i := 0; i < len(e.pending); i++ {
		e.pending[i].enterBlind()
	}
	for _, f := range e.pending {
		f.settle()
	}
	for _, step := range e.Steps {
		step.Among = step.Among || step.Kind == Member && e.assigned[step.Name]
	}
	trace := &Trace{Steps: e.Steps}
	for _, escape := range e.Escapes {
		if escape.within == nil || !escape.within.superseded {
			trace.Escapes = append(trace.Escapes, escape)
		}
	}
	for _, read := range e.Lost {
		if read.within == nil || !read.within.superseded {
			trace.Lost = append(trace.Lost, read)
		}
	}
	return trace
}

// onDemand evaluates something that the current line needs and that is not known yet: the module in `import "./db"`, or the
// class in `let db: Database`. That work is the same whoever asks first, so it gets fuel of its own and is in no branch of the
// asker's. The result is false if too many such evaluations are waiting for each other.
func (e *evaluator) onDemand(within *function, work func()) bool {
	if e.waiting == maxWaiting {
		return false
	}
	saved := e.context
	e.context, e.waiting = context{within: within, fuel: blindFuel}, e.waiting+1
	work()
	e.context, e.waiting = saved, e.waiting-1
	return true
}

// step records a step, and returns its result.
func (e *evaluator) step(s Step) *Value {
	s.within = e.within
	e.Steps = append(e.Steps, &s)
	return &Value{Kind: Result, Step: &s}
}
