package usage

import "github.com/annals-archive/annals/generator/internal/model/ecosystem"

// File is a source file of a program that was read.
type File struct {
	Path     string
	Language *ecosystem.Language
	// Imports are the packages that it imports, sorted: npm names, or Python's top-level modules.
	Imports []string
	// Ignored are the lines that have the comment IgnoreMark.
	Ignored map[int]bool
}

// IgnoreMark is the text of a comment that accepts the findings on its line.
const IgnoreMark = "annals:ignore"
