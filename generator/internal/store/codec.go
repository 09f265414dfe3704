package store

import "encoding/binary"

// The bodies of records are numbers (unsigned varints), texts (a length, then bytes) and lists (a count, then items).
// JSON would be plainer, but a rebuild decodes tens of megabytes of these.

type encoder struct {
	data  []byte
	inner *encoder // reused by nested
}

func (e *encoder) number(n int) { e.data = binary.AppendUvarint(e.data, uint64(n)) }

func (e *encoder) text(texts ...string) {
	for _, text := range texts {
		e.number(len(text))
		e.data = append(e.data, text...)
	}
}

// nested writes what encode does as one text, which a reader can pass over.
func (e *encoder) nested(encode func(*encoder)) {
	if e.inner == nil {
		e.inner = &encoder{}
	}
	e.inner.data = e.inner.data[:0]
	encode(e.inner)
	e.number(len(e.inner.data))
	e.data = append(e.data, e.inner.data...)
}

// flags writes up to eight booleans as one number, the first as its lowest bit.
func (e *encoder) flags(flags ...bool) {
	bits := 0
	for i, flag := range flags {
		if flag {
			bits |= 1 << i
		}
	}
	e.number(bits)
}

func encodeList[T any](e *encoder, items []T, encode func(*encoder, *T)) {
	e.number(len(items))
	for i := range items {
		encode(e, &items[i])
	}
}

// decoder reads what an encoder wrote. Past a fault it returns zeros, and its caller checks broken at the end.
type decoder struct {
	rest   string
	pool   *pool // if nil, texts point into rest
	broken bool
}

func (d *decoder) fail() { d.rest, d.broken = "", true }

func (d *decoder) number() int {
	n := 0
	for i := range min(len(d.rest), 5) {
		n |= int(d.rest[i]&0x7f) << (7 * i)
		if d.rest[i] < 0x80 {
			d.rest = d.rest[i+1:]
			return n
		}
	}
	d.fail()
	return 0
}

// length reads a number that cannot exceed the bytes that are left.
func (d *decoder) length() int {
	n := d.number()
	if n < 0 || n > len(d.rest) {
		d.fail()
		return 0
	}
	return n
}

// raw reads a text that is not to be kept.
func (d *decoder) raw() string {
	n := d.length()
	text := d.rest[:n]
	d.rest = d.rest[n:]
	return text
}

func (d *decoder) text() string {
	if d.pool == nil {
		return d.raw()
	}
	return d.pool.text(d.raw())
}

func (d *decoder) flags(flags ...*bool) {
	bits := d.number()
	for i, flag := range flags {
		*flag = bits&(1<<i) != 0
	}
}

func decodeList[T any](d *decoder, decode func(*decoder, *T)) []T {
	n := d.length()
	if n == 0 {
		return nil
	}
	items := make([]T, n)
	for i := range items {
		decode(d, &items[i])
	}
	return items
}
