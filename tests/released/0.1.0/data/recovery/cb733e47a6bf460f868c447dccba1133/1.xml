<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1">
  <url>
    <loc>https://shop.test/</loc>
    <priority>1.0</priority>
  </url>
  <url>
    <loc>https://shop.test/상품</loc>
    <priority>0.3</priority>
    <image:image><image:loc>https://shop.test/a.jpg</image:loc></image:image>
  </url>
</urlset>
