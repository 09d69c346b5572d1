<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url>
    <loc>https://shop.test/cafÃ©-crÃẀme</loc>
  </url>
  <url>
    <loc>https://shop.test/seÃḟor-niÃḟo</loc>
  </url>
  <url>
    <loc>https://shop.test/grÃ¶Ãe-Ãỳber</loc>
  </url>
<!-- © -->
  <url>
    <loc>https://shop.test/b</loc>
    <priority>0.3</priority>
  </url>
</urlset>
