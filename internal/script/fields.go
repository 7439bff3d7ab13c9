package script

import (
	"reflect"
	"slices"
)

// Field is one field of a spec, for a tool that offers or writes it.
type Field struct {
	Key  string
	Type reflect.Type
	// Required is set if it must be given. Of the fields with Either, at least one must.
	Required, Either bool
	FieldSpelling
}

// FieldsOf returns the fields of a step, a node, a track or a declaration, given the Go type of its spec.
func FieldsOf(spec reflect.Type) []Field {
	var records []*record
	for _, u := range plans().unions {
		if at := slices.IndexFunc(u.variants, func(v *variant) bool { return v.Spec == spec }); at >= 0 {
			records = []*record{&u.variants[at].inner, &u.variants[at].outer}
			break
		}
		if u.fallback != nil && u.fallback.Spec == spec {
			records = []*record{&u.fallback.outer}
			break
		}
	}
	if declaration, isRecord := plans().forms[spec].(*record); isRecord && records == nil {
		records = []*record{declaration}
	}
	var fields []Field
	for _, r := range records {
		for _, f := range append([]*field{r.whole}, r.fields...) {
			if f != nil {
				spelling, _ := SpellingOf(spec, f.key)
				fields = append(fields, Field{f.key, f.typ, f.required, f.either, spelling})
			}
		}
	}
	return fields
}
