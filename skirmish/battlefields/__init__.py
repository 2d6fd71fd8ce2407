"""Generated tables: a region's ground, with a river valley, a trail, a camp or a village."""
