from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name.endswith(("src", "href"))]

    def handle_data(self, data):
        self.text += data

    @property
    def stands_alone(self):
        return "script" not in self.tags and all(link.startswith(("#", "data:")) for link in self.links)
