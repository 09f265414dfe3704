package archive

import (
	"encoding/json"
	"errors"
	"strings"
)

// jsonWalker goes through the outer objects of a JSON text, and leaves their values to encoding/json. Unlike that, it can pass
// over a value without scanning it.
type jsonWalker struct{ rest string }

var errNoObject = errors.New("an object is expected")

// accept passes over white space, and then over a text if that comes next.
func (w *jsonWalker) accept(text string) (found bool) {
	w.rest, found = strings.CutPrefix(strings.TrimLeft(w.rest, " \t\r\n"), text)
	return found
}

func (w *jsonWalker) decode(into any) error {
	decoder := json.NewDecoder(strings.NewReader(w.rest))
	err := decoder.Decode(into)
	w.rest = w.rest[decoder.InputOffset():]
	return err
}

// raw returns a copy of the next value's text. likely is that of some value, or is empty.
func (w *jsonWalker) raw(likely string) (string, error) {
	if strings.HasPrefix(likely, "{") && w.accept(likely) {
		return likely, nil
	}
	var value json.RawMessage
	err := w.decode(&value)
	return string(value), err
}

// object calls member with each key of the next value, which may also be null. member must take the key's value.
func (w *jsonWalker) object(member func(key string) error) error {
	if w.accept("null") {
		return nil
	}
	if !w.accept("{") {
		return errNoObject
	}
	for first := true; !w.accept("}"); first = false {
		var key *string
		if !first && !w.accept(",") || w.decode(&key) != nil || key == nil || !w.accept(":") {
			return errNoObject
		}
		if err := member(*key); err != nil {
			return err
		}
	}
	return nil
}
