package cache

import (
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"
)

// Key names a result.
type Key [16]byte

// program tells this build of Annals from others, wherever and whenever it was installed. A wrong "other" costs only time.
var program = sync.OnceValue(func() []byte {
	sum := xxh3.New()
	path, _ := os.Executable()
	file, _ := os.Open(path) // where either fails, so does the copy
	defer file.Close()
	if _, err := io.Copy(sum, file); err != nil {
		return []byte(rand.Text())
	}
	return sum.Sum(nil)
})

// KeyOf returns a hash of this program, and of all that can be reached from some values, exported or not. It refuses what it
// cannot see into, such as a function.
//
// A struct whose first field is a Key states its own key, and its other fields are not read. That suits a value that is
// large, or is in a great many keys. Its maker sets the field to the Hash of all that the value is made from.
func KeyOf(inputs ...any) (Key, error) { return hash(program(), inputs) }

// Hash is KeyOf for a value that states its own key. It panics where KeyOf would refuse, since that is a bug in its caller.
func Hash(inputs ...any) Key {
	key, err := hash(nil, inputs)
	if err != nil {
		panic(err)
	}
	return key
}

// Unhashed holds a value that is no part of a key: a memo, or something that the other inputs decide.
type Unhashed[T any] struct {
	key   Key
	Value T
}

// NewUnhashed wraps a value, so that KeyOf does not read it.
func NewUnhashed[T any](value T) Unhashed[T] { return Unhashed[T]{Key{1}, value} }

func hash(prefix []byte, inputs []any) (Key, error) {
	buffer := newBuffer()
	defer buffers.Put(buffer)
	w := keyWriter{bytes: append(*buffer, prefix...), seen: map[pointer]int{}}
	for _, input := range inputs {
		if err := w.value(reflect.ValueOf(input)); err != nil {
			return Key{}, err
		}
	}
	*buffer = w.bytes
	return xxh3.Hash128(w.bytes).Bytes(), nil
}

type keyWriter struct {
	bytes []byte
	seen  map[pointer]int // numbers each pointer from 1, so that what is shared or circular is written once
}

type pointer struct {
	to      reflect.Type
	address uintptr
}

func (w *keyWriter) number(n int) { w.bytes = binary.AppendVarint(w.bytes, int64(n)) }

func (w *keyWriter) value(v reflect.Value) error {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		w.number(v.Len())
		w.bytes = append(w.bytes, v.String()...)
	case kind == reflect.Bool && v.Bool():
		w.number(1)
	case kind == reflect.Bool:
		w.number(0)
	case v.CanInt():
		w.bytes = binary.AppendVarint(w.bytes, v.Int())
	case v.CanUint():
		w.bytes = binary.AppendUvarint(w.bytes, v.Uint())
	case v.CanFloat():
		w.bytes = binary.AppendUvarint(w.bytes, math.Float64bits(v.Float()))
	case kind == reflect.Pointer:
		return w.pointer(v)
	case kind == reflect.Slice || kind == reflect.Array:
		return w.list(v)
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return w.entries(v)
	case kind == reflect.Struct:
		return w.fields(v)
	default:
		return fmt.Errorf("a %s cannot be part of a key; use plain data", v.Type())
	}
	return nil
}

func (w *keyWriter) pointer(v reflect.Value) error {
	if v.IsNil() {
		w.number(-1)
		return nil
	}
	if statesKey(v.Elem()) { // which is quicker to write again than to look up
		w.number(0)
		return w.stated(v.Elem())
	}
	p := pointer{v.Type(), v.Pointer()}
	w.number(w.seen[p])
	if w.seen[p] > 0 {
		return nil
	}
	w.seen[p] = len(w.seen) + 1
	return w.value(v.Elem())
}

func (w *keyWriter) list(v reflect.Value) error {
	w.number(v.Len())
	for i := range v.Len() {
		if err := w.value(v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (w *keyWriter) entries(v reflect.Value) error {
	names := v.MapKeys()
	slices.SortFunc(names, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	w.number(len(names))
	for _, name := range names {
		_ = w.value(name) // a string is never refused
		if err := w.value(v.MapIndex(name)); err != nil {
			return err
		}
	}
	return nil
}

func (w *keyWriter) fields(v reflect.Value) error {
	if statesKey(v) {
		return w.stated(v)
	}
	for i := range v.NumField() {
		if err := w.value(v.Field(i)); err != nil {
			return fmt.Errorf("%s: %w", v.Type().Field(i).Name, err)
		}
	}
	return nil
}

func statesKey(v reflect.Value) bool {
	return v.Kind() == reflect.Struct && v.NumField() > 0 && v.Field(0).Type() == reflect.TypeFor[Key]()
}

func (w *keyWriter) stated(v reflect.Value) error {
	key := v.Field(0)
	if key.IsZero() {
		return fmt.Errorf("a %s has not been given its key", v.Type())
	}
	for i := range key.Len() {
		w.bytes = append(w.bytes, byte(key.Index(i).Uint()))
	}
	return nil
}
