"""The search on letter pairs, after Hauer and Kondrak (2016). It proposes keys into any language."""
