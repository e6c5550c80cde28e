"""Who works there: seed names, wrappers, membership and personal data.

Armadillo's steps are in these files:

- Finding seed names: `seeds`, `profiles`, `markup`. A name needs the votes of several units.
- Learning further names: `wrappers`, `rosters`, `learned_patterns`.
- Who belongs: `members`, `belonging`, `outline`. Outside the lists, these are members: the person
  who heads the front page, the owner of a personal page, and anyone whom schema.org markup or the
  user's staff list names.
- Personal data: `roster_details`, `page_details`, `contacts`, `roles`. A position comes from the
  entry, else the home page, else the heading. Someone who is listed both as staff and as an alumnus
  is current. A profile on another service is a home page only if there is no other.
- Integration: `identity`.
"""
