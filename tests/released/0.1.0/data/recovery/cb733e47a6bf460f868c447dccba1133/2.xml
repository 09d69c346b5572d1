<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url>
    <loc>https://shop.test/blog/a?x&amp;y</loc>
  </url>
  <url>
    <loc>https://shop.test/blog/b</loc>
  </url>
</urlset>
