<?xml version="1.0" encoding="UTF-8"?>
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <sitemap>
    <loc>https://shop.test/pages.xml</loc>
  </sitemap>
  <sitemap>
    <loc>https://shop.test/posts.xml</loc>
  </sitemap>
  <sitemap>
    <loc>https://shop.test/gone.xml</loc>
  </sitemap>
</sitemapindex>
