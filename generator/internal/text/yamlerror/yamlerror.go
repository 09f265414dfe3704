// Package yamlerror takes apart the errors of gopkg.in/yaml.v3, which has their place only in their text.
package yamlerror

import (
	"fmt"
	"regexp"
	"strconv"
)

// Fault is the first thing that is wrong with a YAML text.
type Fault struct {
	Message string
	Line    int  // from 1; 0 if the library gives none, as for an unknown anchor and most faults on the first line
	InBlock bool // Line may be only where the list or mapping that holds the fault starts
}

var (
	parts = regexp.MustCompile(`^(?:yaml: )?(?:unmarshal errors:\s+)?(?:line (\d+): )?(.*)`)
	// The parser counts lines from 0 in its messages, though the scanner and the decoder count from 1.
	fromParser = regexp.MustCompile(`^did not find expected (?:(key|'-'|',')|node content|<document start>)`)
)

// Parse returns the fault that an error of the library describes.
func Parse(err error) Fault {
	match := parts.FindStringSubmatch(err.Error())
	fault := Fault{Message: match[2]}
	fault.Line, _ = strconv.Atoi(match[1])
	if expected := fromParser.FindStringSubmatch(fault.Message); expected != nil {
		fault.Line++
		fault.InBlock = expected[1] != ""
	}
	return fault
}

func (f Fault) String() string {
	switch {
	case f.InBlock:
		return fmt.Sprintf("line %d, or the block that it starts: %s", f.Line, f.Message)
	case f.Line > 0:
		return fmt.Sprintf("line %d: %s", f.Line, f.Message)
	}
	return f.Message
}
