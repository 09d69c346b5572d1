import pytest

from editor.web.pages.action_links import acts, may_act
from tests.support import SITE

ACTIONS = """
/logout /account/logout/ /users/sign_out /Account/LogOff /logout.php /konto/abmelden /my-account/customer-logout/
/wiki/Special:UserLogout /?logout /index.php?mylogout= /index.php?route=account/logout /?task=user.logout
/wp-admin/ /blog/wp-admin/post.php?post=2 /wp-login.php /admin /en/admin/users/ /administrator/index.php
/?_wpnonce=5f2c /a?nonce=1 /confirm?token=abc /a?csrf_token=1 /a?sesskey=1 /a?authenticity_token=1
/?action=trash /w/index.php?title=A&action=purge /?wc-action=x /posts/1?_method=delete /?do=delete&id=1
/?add-to-cart=12 /shop/?add_to_wishlist=3 /cart/add/12 /cart/add.js /cart/?remove_item=a1 /add-to-cart/12
/posts/1/destroy /session/destroy /blog/12/delete /node/3/delete/ /items/remove/4 /unsubscribe/ann /comments/7/approve
/delete_post/5 /deletePost/5 /delete-comment/7 /logout_user /backend/cache/flush /?delete_post=3 /deletecomment.php?id=4
/blog/wp-admin/ /blog/wp-login.php /docs/wp-admin/ /blog/logout /blog/posts/hello/delete /?action=show
"""
PAGES = """
/ /how-to-delete-an-account/ /logout-best-practices /blog/log-out-of-everything /admin-guide/ /administration/
/action-movies/ /tokens/ /destroy-all-monsters /cart/ /cart/added-value /login
/archive/12 /questions/12/remove-duplicates /2024/05/delete-facebook/
/?transaction=1 /?attraction=zoo /list?pageToken=ab12 /?p=12 /search?q=delete /?do=show /author/admin/
"""
# Pages to a stranger. Someone who is signed in asks for them only if the sitemap lists them.
DOUBTFUL = """
/docs/commands/destroy /docs/admin/ /ref/contrib/admin/ /tag/logout/ /tag/wp-admin/ /help/unsubscribe /learn/sql/delete/
/cancel /vote/ /publish/ /components/toggle/ /services/trash/ /jobs/administrator/ /api/Element/remove
/blog/2024/05/purge/ /elections/2024/vote/ /delete-account /post-delete.php /posts/5/archive /orders/7/refund
"""


@pytest.mark.parametrize("signed_in", [False, True])
def test_a_link_that_acts_is_told_from_a_page_with_such_a_word_in_its_name(signed_in):
    assert [path for path in ACTIONS.split() if not may_act(SITE + path, signed_in=signed_in)] == []
    assert [path for path in PAGES.split() if may_act(SITE + path, signed_in=signed_in)] == []


def test_a_page_about_an_action_is_in_doubt_only_if_the_visitor_could_do_harm():
    for path in DOUBTFUL.split():
        url = SITE + path
        verdicts = may_act(url, signed_in=False), may_act(url, signed_in=True), acts(url, signed_in=True)
        assert verdicts == (False, True, False), path
