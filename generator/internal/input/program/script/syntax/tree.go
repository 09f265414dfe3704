// Package syntax parses TypeScript, JavaScript and Python into one small tree that the languages share.
//
// The tree keeps what tells where a value comes from and goes to, and drops the rest: most operators are Other, and
// every loop and condition is a Branch. Parsing takes linear time. It accepts more than the languages do, but fails on
// what it does not understand, and no error quotes the source.
package syntax

import "github.com/annals-archive/annals/generator/internal/text/lex"

// MaxNesting bounds the depth of a tree. Each link of a chain such as a.b().c takes one level, and a bracket or a block
// up to four.
const MaxNesting = 1000

// File is a parsed source file.
type File struct {
	Body     []*Node
	Imports  []Module
	Comments []Comment
	Size     int // in tokens
}

// Module is one that a file imports.
type Module struct {
	Name string // as written
	Line int
	// Perhaps says that it need not exist: in Python's "from a import b", b may be a module or a name in one.
	Perhaps bool
}

// Comment is one comment, and the line on which it starts.
type Comment struct {
	Line int
	Text string
}

// Kind is the sort of a Node.
type Kind uint8

// The kinds of node, with the fields that each has.
const (
	Other    Kind = iota // List, whose values go nowhere that is followed
	Name                 // Text
	Member               // X.Text
	Index                // X[Y]
	Call                 // X<Type>(List), also with new; a keyword argument is a Field
	Import               // the module Text
	Null                 // or undefined, or None
	String               // Text
	Number               // Text
	Boolean              // Text
	Template             // a string with the holes in List
	List                 // [List]; as a type, X is that of its items
	Object               // {List}, of Field and Spread
	Field                // Text: X, or [Y]: X; in a class it may have a Type
	Spread               // ...X, *X or **X
	Either               // any one of List, depending on X; with no X, the first that is not Null
	Sum                  // List joined by + or |
	Item                 // any item of X
	Cast                 // X as Type
	Present              // X, which the program says is not null, or allows for being: X! and X?.
	Narrow               // a test of whether X is of the class Y
	Function             // <Y>(List): Type => X, whose parameters are Assign nodes; Text is its name for this, if any
	Class                // with the type parameters in Y, the bases in X.List, and the members in List

	Assign    // X: Type = Y; X is a name, a member, or a List or Object of targets, where an Assign gives a default
	Delete    // X
	Return    // X
	Block     // List, in a scope of its own; its value is that of the last
	Branch    // List, which may run any number of times
	Namespace // List, whose declarations are its members
	Star      // takes over every name of the module X

	Alias   // the type X, declared under a name, with the type parameters in Type
	Generic // the type X<List>; with no X, types that are only named
	Lookup  // the type X[Y]
	TypeOf  // the type of the value X
)

// Flags say more about a Node.
type Flags uint16

// The flags.
const (
	InBlock    Flags = 1 << iota // an Assign declares its names in the block
	InFunction                   // an Assign declares its names in the function
	Rest                         // a parameter takes the remaining arguments
	Keywords                     // a parameter or Spread is for keyword arguments
	Static                       // a Field belongs to the class itself
	Getter                       // a Field is a function that is called by reading it
	IfHas                        // an Other is a test of the form "key" in object, and the Branch that it guards
	Optional                     // a Field of a type may be left out

	hoists   // a statement of a script takes effect at the start of its block
	selfless // a Python function in a class takes no self
	replaced // a Python function is an overload or a setter, and another has its name
)

// Names that mean the same in every language's tree. None can be written as a name in a program.
const (
	Constructor = "new instance" // the member of a class that sets up an instance
	Super       = "super class"  // the bases of the class around; a Call of it is one of their constructor
	Exported    = "export "      // goes before a name that a module exports but cannot itself use
)

// Node is an expression, a statement or a type.
type Node struct {
	Kind       Kind
	Flags      Flags
	Line       int
	Size       int // of a Function or a Class, in tokens
	Text       string
	X, Y, Type *Node
	List       []*Node
}

// Has reports whether the node has any of the flags.
func (n *Node) Has(flags Flags) bool { return n.Flags&flags != 0 }

// TypeScript parses TypeScript with no JSX in it, where <T>x is a cast.
func TypeScript(src string) (*File, error) { return parse(src, lex.Script, parseScript) }

// JSX parses JavaScript or TypeScript that may hold JSX.
func JSX(src string) (*File, error) { return parse(src, lex.JSX, parseScript) }

// Python parses Python 3.
func Python(src string) (*File, error) { return parse(src, lex.PythonWithHoles, parsePython) }
